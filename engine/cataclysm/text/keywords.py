"""The words printed on cards, for /card, besides lasting effects and micro proficiencies."""

_SHOVE = "It goes a tile at a time, and the edge, a chasm, a character or a rise of 2 levels stops it."

KEYWORDS = {
    "Will": "What a turn is paid with. Pray rolls it; what you leave unspent pays for REACTs until your "
    "next Pray.",
    "Pray": "The roll for a turn's Will: 2d6 for a Hero, 3d6 for the Villain.",
    "Power": "An ability's printed damage, healing or shield, before its share of a proficiency is added.",
    "Base damage": "A damaging card's printed Power, before scaling or any bonus.",
    "Reach": "How far an ability works: columns apart + rows apart, plus each level that the target is "
    "above you.",
    "Sight": "You affect only what you see. Higher ground and other characters block the line, both ways.",
    "REACT": "Used on an enemy's turn, after its ability is declared and before that resolves, as your "
    "Orders say. "
    "Each works once between two of your turns.",
    "Talent": "One of a character's own two abilities. It needs no slot, and works once a turn.",
    "Special": "A character's own rule. It is free and always on.",
    "HP": "Health. A character at 0 HP is defeated, and leaves the board.",
    "Recovery (HP+)": "The HP that a character regains as its turn starts, up to its maximum.",
    "Force": "The proficiency for close combat: the sum of Vitality, Stamina and Mastery.",
    "Clarity": "The proficiency for range: the sum of Accuracy, Agility and Critical.",
    "Arcana": "The proficiency for magic: the sum of Willpower, Wisdom and Intelligence.",
    "Critical hit": "Every attack rolls a d20, and a 20 deals +50%. Critical raises the chance, and Mastery "
    "the damage.",
    "Area": "Affects every enemy that you can see near the tile you aim at. It spares allies, and must "
    "catch an enemy.",
    "Shield": "Absorbs hits until it is used up, but not Burn or the storm. A new one counts only if it is "
    "larger.",
    "Heal": "Restores HP, up to the maximum.",
    "Push": f"Moves the target away from you, the farthest first if there are several. {_SHOVE}",
    "Pull": f"Moves the target towards you. {_SHOVE}",
    "Fall back": f"Moves you away from the enemy, and is not your move. {_SHOVE}",
    "Leap": "Takes you to the nearest free tile beside the target, whatever lies between. It is not your "
    "move.",
    "Blink (moving)": "Takes you straight to a free tile, whatever the path would cost. It is not your move.",
    "Beside": "One step away, along a row or a column. Diagonals do not count.",
    "Harmful effect": "Burn, Slow, Weaken, Expose or Sap. A cleanse ends them all.",
    "Rotation": "A turn for each character. Everyone gains a level after each, up to 10.",
}
