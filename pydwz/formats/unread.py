"""Files that give nothing: formats that are known but not read, each with the export to use."""

from __future__ import annotations

import re

from pydwz.formats.files import ONLY_A_PATH, is_zip
from pydwz.text import InputError, Text


class NothingThereError(InputError):
    """Beside other files, this one is set aside."""


class UnknownFormatError(NothingThereError):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "Hier ist keine Turniertabelle und keine Spielerliste zu erkennen. Kopiere die "
                "Fortschrittstabelle, Kreuztabelle oder Liste samt Kopfzeile, oder nimm eine Datei "
                "als SWT, SWI, TUNX, TRF, PGN, XML, HTML, CSV, xlsx oder ods.",
                "No tournament table or player list is recognised here. Copy the progress table, "
                "cross table or list with its header row, or use an SWT, SWI, TUNX, TRF, PGN, XML, "
                "HTML, CSV, xlsx or ods file.",
            )
        )


class UnreadFormatError(InputError):
    """It may well hold games."""


_COPY = Text(
    "Kopiere die Tabelle samt Kopfzeile heraus, oder nimm die HTML- oder TRF-Datei des Turniers.",
    "Copy the table out of it with its header row, or use the event's HTML or TRF export.",
)
_SAVE = Text("Speichere sie als xlsx oder CSV.", "Save it as xlsx or CSV.")
_DOCUMENT = Text("ein Textdokument", "a word processor's document")
_FILE_NAME = re.compile(
    r"\s*[^\n\t;|<]{1,500}(?:/|\.(?:csv|tsv|txt|md|html?|xlsx?|ods|pgn|trfx?|sw[ti]|tu[nrmt]x|xml"
    r"|json|zip))\s*",
    re.IGNORECASE,
)
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avif)", re.S
)
_BY_SIGNATURE = (
    (rb"\s{0,9}%PDF-", Text("eine PDF-Datei", "a PDF"), _COPY),
    (rb"\{\\rtf", _DOCUMENT, _COPY),
    (rb"\xd0\xcf\x11\xe0(?s:.*?)W\0o\0r\0d\0D\0o\0c", _DOCUMENT, _COPY),
    (
        rb"\xd0\xcf\x11\xe0",
        Text(
            "eine alte oder kennwortgeschützte Excel-Datei (xls)",
            "an old or password-protected Excel file (xls)",
        ),
        _SAVE,
    ),
    (
        rb"7z\xbc\xaf|Rar!\x1a|\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|(?s:.{257})ustar",
        Text("ein Archiv, aber kein ZIP", "an archive other than ZIP"),
        Text("Entpacke es zuerst.", "Unpack it first."),
    ),
    (
        rb"bplist00|From: <Saved by|MIME-Version: ",
        Text("ein Webarchiv oder eine E-Mail", "a web archive or an e-mail"),
        Text("Speichere die Seite als „nur HTML“.", 'Save the page as "HTML only".'),
    ),
    (
        rb"Scid\.si\0",
        Text("eine Scid-Datenbank", "a Scid database"),
        Text("Exportiere die Partien als PGN.", "Export the games as PGN."),
    ),
)
_BY_MEMBER = (
    (b"word/document.xml", _DOCUMENT, _COPY),
    (b"vnd.oasis.opendocument.text", _DOCUMENT, _COPY),
    (
        b"Index/Document.iwa",
        Text("eine Numbers- oder Pages-Datei", "a Numbers or Pages file"),
        _SAVE,
    ),
    (
        b"xl/workbook.bin",
        Text("eine binäre Excel-Datei (xlsb)", "a binary Excel file (xlsb)"),
        _SAVE,
    ),
)


def refusal_of(data: bytes) -> InputError | None:
    if _PICTURE.match(data):
        return NothingThereError(_named(Text("ein Bild", "a picture"), _COPY))
    if is_zip(data):
        found = ((what, advice) for member, what, advice in _BY_MEMBER if member in data)
    else:
        found = ((what, advice) for start, what, advice in _BY_SIGNATURE if re.match(start, data))
    return next((UnreadFormatError(_named(what, advice)) for what, advice in found), None)


def check_not_an_address(text: str) -> None:
    """Neither that of a page nor that of a file."""
    if re.fullmatch(r"\s*(?:https?://|www\.)\S+\s*", text):
        raise NothingThereError(
            Text(
                "Das ist nur eine Adresse, und pydwz ruft keine fremden Seiten ab. Öffne die "
                "Seite, und kopiere dort die Tabelle samt Kopfzeile.",
                "This is only an address, and pydwz fetches no other site's pages. Open the "
                "page, and copy its table with the header row.",
            )
        )
    if _FILE_NAME.fullmatch(text):
        raise NothingThereError(ONLY_A_PATH)


def _named(what: Text, advice: Text) -> Text:
    return Text(
        f"Das ist {what.de}; das liest pydwz nicht. {advice.de}",
        f"This is {what.en}, which pydwz does not read. {advice.en}",
    )
