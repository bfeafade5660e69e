"""What every cog uses: the interaction, typed controls, screens and permissions."""
