"""The application: settings, store, match service, outbox, clocks, client and command line."""
