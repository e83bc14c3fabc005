"""What the store tells the user."""

from pydwz.text import Text

BLOCKED = Text(
    "Dieser Browser speichert hier nichts. Deine Eingaben bleiben nur, solange die Seite "
    "offen ist.",
    "This browser stores nothing here. Your entries last only while the page is open.",
)
FULL = Text(
    "Der Speicher des Browsers ist voll. Deine letzten Änderungen sind nicht gespeichert.",
    "The browser's storage is full. Your latest changes are not stored.",
)
NEWER = Text(
    "Die gespeicherten Daten stammen aus einer neueren Version. Lade die Seite neu. "
    "Bis dahin wird nichts gespeichert.",
    "The stored data comes from a newer version. Reload the page. Until then nothing is stored.",
)
VANISHED = Text(
    "Der Browser hat seinen Speicher geleert. Was du hier siehst, bleibt nur, solange die Seite "
    "offen ist.",
    "The browser has cleared its storage. What you see here lasts only while the page is open.",
)
DAMAGED = Text(
    "Ein Teil der gespeicherten Daten ist nicht lesbar. Er bleibt unverändert aufbewahrt.",
    "Some of the stored data cannot be read. It is kept as it is.",
)
ERASED = Text(
    "Alle Daten wurden gelöscht. Lade die Seite neu.",
    "All data has been erased. Reload the page.",
)
NOT_THE_LATEST = Text(
    "Das ist nicht mehr die letzte Änderung. Es wurde nichts rückgängig gemacht.",
    "That is no longer the latest change. Nothing was undone.",
)
NOT_IN_THE_BIN = Text("Das liegt nicht mehr im Papierkorb.", "That is no longer in the bin.")

UNSTORED = Text("Nicht gespeicherte Änderungen", "Changes that were not stored")
OVERWRITTEN = Text("Überschrieben", "Overwritten")
FROM_OLD_VERSION = Text("Aus der alten Version übernommen", "Taken from the old version")
BEFORE_OLD_VERSION = Text(
    "Stand vor der Übernahme aus der alten Version", "As it was before the old version's data came"
)
BEFORE_RESTORING = Text("Stand vor dem Wiederherstellen", "As it was before restoring")


def superseded(cause: Text, held: Text) -> Text:
    return Text(f"{cause.de}: {held.de}", f"{cause.en}: {held.en}")


def restored(label: Text) -> Text:
    return Text(f"Wiederhergestellt ({label.de})", f"Restored ({label.en})")
