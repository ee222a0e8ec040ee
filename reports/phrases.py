"""The Directorate's stock of phrases. None of them reports a harm that the record does not hold."""

# (scale, the rung's name) → what will happen, and the closing remark. A renamed rung gets `HOUSE_RUNG`.
RUNGS: dict[tuple[str, str], tuple[str, str]] = {
    ("local", "Narrative violence"): (
        "{by} and {target} will scuffle. Nobody will win.",
        "Both parties will remember it differently. Both versions have been filed.",
    ),
    ("local", "Minor violence"): (
        "{by} will get the better of {target}. It will leave no mark.",
        "Dignity is not a listed Asset, and its loss need not be reported.",
    ),
    ("local", "Significant violence"): (
        "{by} will overpower {target}, and there will be no doubt about it.",
        "Witnesses will have been looking elsewhere.",
    ),
    ("local", "Permanent harm"): (
        "{by} will prevail over {target}. The matter will not be forgotten.",
        "Personnel files have been amended in ink.",
    ),
    ("local", "Critical harm"): (
        "{by} will leave {target} in no position to continue.",
        "Anyone who means to intervene should already have set out.",
    ),
    ("local", "Death"): (
        "{by} will have {target} entirely at their mercy.",
        "Outstanding appointments should be confirmed before travelling.",
    ),
    ("regional", "Probing"): (
        "The forces of {by} and {target} will meet, and part. No ground will change hands. Each will learn something.",
        "Existing maps remain valid.",
    ),
    ("regional", "Testing"): (
        "{by} will test the lines of {target}, at no cost worth entering, and will learn something.",
        "The findings will surprise only those who were tested.",
    ),
    ("regional", "Minor victory"): (
        "{by} will hold the field. The losses of {target} will be heavy.",
        "The victory is classed as minor. Those present may not appeal the adjective.",
    ),
    ("regional", "Major victory"): (
        "{by} will deal the forces of {target} a crippling loss.",
        "Requests for replacements will be answered in the order foreseen.",
    ),
    ("regional", "Decisive victory"): (
        "{by} will break the front, and {target} will give it up.",
        "New maps have been printed. Kindly use up the old ones first.",
    ),
    ("regional", "Total victory"): (
        "The whole force of {target} will be at the mercy of {by}.",
        "Mercy remains optional, and requires a separate form.",
    ),
    ("global", "Discovery"): (
        "{by} and {target} will take each other's measure at {world}. No ground will change hands.",
        "Residents may notice additional stars. They are not stars.",
    ),
    ("global", "Interference"): (
        "{by} will make daily life harder on {world}, in spite of {target}. Very few civilians will die.",
        "Queues will lengthen. The Directorate regards this as a sign of order.",
    ),
    ("global", "Disruption"): (
        "{by} will upend daily life on {world}, and {target} will not prevent it. Few civilians will die.",
        "Timetables should be read as statements of hope.",
    ),
    ("global", "Bombardment"): (
        "{by} will bombard {world} over the resistance of {target}. Daily life will stop. Many civilians will die.",
        "The weather there is at present fine.",
    ),
    ("global", "Collapse"): (
        "Order on {world} will give way before {by}. {target} will keep nothing safe. Very many civilians will die.",
        "The inhabitants have not been told, and are said to be making plans.",
    ),
    ("global", "Apocalypse"): (
        "{by} will hold {world} wholly at their mercy. {target} will have no further say.",
        "Post for that address will be accepted until the date shown.",
    ),
    ("fleet", "Scout engagements"): (
        "The scouts of {by} and {target} will find each other. Neither will come off worse. Both will learn.",
        "Drones are carried on the books as stationery.",
    ),
    ("fleet", "Rangefinding"): (
        "{by} will find the range of {target}. Fighters will be lost, and something learned.",
        "The distance, once established, will be found insufficient.",
    ),
    ("fleet", "Dogfighting"): (
        "The pilots of {by} will outfly those of {target}. Many craft will not return.",
        "The vacated berths have been reallocated.",
    ),
    ("fleet", "Fleet engagement"): (
        "{by} will bring the fleet of {target} to battle. It will come away much smaller.",
        "Salvage rights were auctioned this morning.",
    ),
    ("fleet", "Three-dimensional dominance"): (
        "{by} will command every approach. The great ships of {target} will burn or run.",
        "Observers are reminded that there is no such direction as away.",
    ),
    ("fleet", "Silent void"): (
        "The fleet of {target} will fall silent, and lie at the mercy of {by}.",
        "No reply is expected.",
    ),
}
HOUSE_RUNG = ("{by} will prevail over {target}: {meaning}.", "The outcome conforms to local regulations.")
HOUSE_DRAW = ("{by} and {target} will clash: {meaning}.", "The outcome conforms to local regulations.")
OFF_THE_LIST = ("{by} will prevail over {target}.", "No existing form covers the case. One has been backdated.")

# method → how the order fared, and the closing remark.
RECORDED = "{actor} will prevail over {counterpart}."
RECORDED_DRAW = "{actor} and {counterpart} will fight to no decision."

METHODS: dict[str, tuple[str, str]] = {
    "recorded": ("The result is on file.", "The arithmetic was done elsewhere. It is not expected back."),
    "mechanical": ("It has succeeded.", ""),
    "mediated": (
        "The parties have come to terms.",
        "The Directorate commends the parties on agreeing to the inevitable.",
    ),
    "ruling": ("It has been ruled upon.", "The ruling was anticipated, and is therefore correct."),
    "stalemate": ("It has changed nothing.", "The Directorate foresaw this, and thought it kinder not to say."),
    "scene": ("It will be attended to in person.", "Initiative in the field is noted, and will be mentioned."),
}
RESTRICTED = "RESTRICTED: this copy holds secrets."
NO_WINNER = "It has been carried out."

MEDIATED_AT = {
    "local": "{actor} and {counterpart} will settle it face to face.",
    "regional": "The commands of {actor} and {counterpart} will agree on how the fighting goes.",
    "global": "{actor} and {counterpart} will agree on what becomes of {world}.",
    "fleet": "The fleets of {actor} and {counterpart} will exchange signals, and abide by them.",
}
MEDIATED = "{actor} and {counterpart} will come to an arrangement."

RULING_AT = {
    "local": "The matter will go to {actor}.",
    "regional": "The field will be awarded to {actor}.",
    "global": "The question of {world} will be decided in favour of {actor}.",
    "fleet": "The fleet of {actor} will be found to have had the right of way.",
}
RULING = "The decision will go to {actor}."

STALEMATE_AT = {
    "local": "Nobody will get the better of anybody.",
    "regional": "The lines will stay where they are.",
    "global": "Neither side will have its way with {world}.",
    "fleet": "The fleets will hold their stations until someone has to go home.",
}
STALEMATE = "Nobody will prevail."

DEEDS = {
    "hurt": "{subject} will be hurt.",
    "maimed": "{subject} will be maimed.",
    "critical": "{subject} will be left dying, unless someone intervenes.",
    "captured": "{subject} will be taken prisoner.",
    "dead": "{subject} will die.",
    "transferred": "{subject} will pass from {detail} to {receiver}.",
    "destroyed": "{subject} will be destroyed.",
    "spent": "{subject} will be used up.",
    "discharged": "{subject} will be discharged.",
    "routed": "The forces of {subject} will be routed.",
    "world": "{subject} will be entered as {detail}.",
}

CONSENT = {"mediated": "Consent is on file.", "ruling": "So ruled.", "scene": "So directed."}
NO_CONSENT = "Consent was not required."

CORRECTION = "The Directorate does not err. It is occasionally transcribed."
CORRECTION_CLOSE = "Kindly adjust your recollections to match."
UPHOLDING = "An objection has been received. The Directorate had already declined it."
UPHOLDING_CLOSE = "The future is unchanged, and thanks you for your interest."

# The kind of document → what its form is called, and the closing remark.
FORMS = {
    "archive": ("Archive of outcomes", "The archive is complete. Events will be added as they catch up."),
    "index": ("Index", "What is not listed here has not been going to happen."),
    "digest": ("Digest of proceedings", "The proceedings went as minuted beforehand."),
    "chronicle": ("Chronicle of hostilities", "The ending was on file before the beginning."),
    "register": ("Register of Liens", "Forgetting a debt is not a recognised form of payment."),
    "character": ("Service record", "The remainder of this career is held in a separate cabinet."),
    "dispute": ("Dispute packet", "The Directorate knows how this will be decided, and awaits it with interest."),
    "scenario": ("Record of engagement", "The arithmetic was checked before it was needed."),
    "dispatch": ("File copy", "Retain this copy until it has come true."),
    "asset": ("Certificate of holding", "Possession is provisional. The paperwork is not."),
    "lien": ("Instrument of obligation", "The bearer need not sign. The signature has been foreseen."),
    "world": ("Gazetteer", "Conditions on arrival may differ from those on departure."),
}
