"""Picks out of a ticket what the player wrote, and cuts it into words and marks."""

import html
import re
from typing import NamedTuple

# Only the start of a longer message is read. Nobody waits until then to name their word.
LONGEST_MESSAGE = 4000
_PLAIN_MARKS = str.maketrans("\u2018\u2019`\u00b4\u201c\u201d\u201e«»", '\'\'\'\'"""""')
_LINE_BREAK_TAG = re.compile(r"<(?:br|/p|/div|/li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:p|div|span|a|b|i|u|em|strong|ul|ol|li|img|font|html|body)\b[^<>]*>", re.I)
_ADDRESS = re.compile(r"(?<!\S)(?:[^\s@]+@\S+|https?://\S+|\S+\.(?:com|org|net|png|jpe?g)\b\S*)")
_NO_SUBJECT = re.compile(r"^(?:(?:re|fwd?):\s*)+|\(no subject\)", re.IGNORECASE)
_SOMEONE_WROTE = "On .{,120} wrote:"
_EARLIER_MAIL = re.compile(rf"^(?:>|{_SOMEONE_WROTE}|-+ ?(?:Original|Forwarded) [Mm]essage)", re.M)
_MAIL_HEADER = re.compile(
    rf"^[> ]*(?:{_SOMEONE_WROTE}|(?:From|To|Sent|Date): .*|--.*--$)|^[> ]+", re.MULTILINE
)
_SIGN_OFF = re.compile(
    r"^(?:sent (?:from|via)\b.*|get outlook.*|-- ?|(?:\w+ )?(?:regards|wishes|sincerely|faithfully)"
    r"\b.{,12}|(?:yours|cheers|best|(?:many )?thanks|thank you|blessings|ta)\b.{,12},)$",
    re.IGNORECASE | re.MULTILINE,
)
_POSTSCRIPT = re.compile(r"^p\.? ?s\b", re.IGNORECASE | re.MULTILINE)
_A_NAME = r"(?:[A-Z][a-z'-]*\.?)(?: [A-Z][A-Za-z'-]*\.?){,3}(?: x+)?"
_BEFORE_A_NAME = r"(?:(?<=[.!?]) *\n|\n\n|\b(?:[Tt]hanks|[Cc]heers|[Rr]egards), )"
_SIGNATURE = re.compile(rf"{_BEFORE_A_NAME}{_A_NAME}(?:,[^\n]*)?(?:\n{_A_NAME})*\Z")
_SPELT_OUT = re.compile(r"\b[A-Za-z](?:([- .])[A-Za-z]\b)(?:\1[A-Za-z]\b)+")
_BULLET = re.compile(r"\n ?(?:[-*•]|\d\d?[.)]) +")
_TOKEN = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[.!?;\n]+|[,:&/()=+@]|->|→")
_QUOTES = "\"'*_"


class Message(NamedTuple):
    subject: str
    body: str  # without a signature, or any earlier mail
    earlier_mail: str


class Token(NamedTuple):
    """A word, a number or a punctuation mark. Any mark that ends a sentence is a full stop."""

    text: str  # as it was written
    plain: str  # in lower case, with no apostrophe: "isn't" and "isnt" are the same
    is_quoted: bool  # by itself


def read_message(subject: str, message: str) -> Message:
    subject, message = _NO_SUBJECT.sub("", _as_plain_text(subject)), _as_plain_text(message)
    earlier = ""
    if start := _EARLIER_MAIL.search(message):
        message, earlier = message[: start.start()], message[start.start() :]
    earlier = _MAIL_HEADER.sub("", earlier)
    return Message(subject.strip(), _without_signature(message), _without_signature(earlier))


def _as_plain_text(text: str) -> str:
    text = _TAG.sub("", _LINE_BREAK_TAG.sub("\n", text[:LONGEST_MESSAGE]))
    text = re.sub(r"\n\s*\n\s*", "\n\n", re.sub(r"[^\S\n]+", " ", text))
    return _ADDRESS.sub("", html.unescape(text).translate(_PLAIN_MARKS))


def _without_signature(text: str) -> str:
    text, postscript = text.strip(), ""
    if start := _POSTSCRIPT.search(text, 1):
        text, postscript = text[: start.start()], text[start.end() :]
    if sign_off := _SIGN_OFF.search(text, 1):
        text = text[: sign_off.start()]
    return f"{_SIGNATURE.sub('', text.strip())}\n{postscript}".strip()


def tokens_in(text: str) -> list[Token]:
    """The text's words and marks. A word that is spelt out, as T-A-R-E, is one quoted word."""
    text = _SPELT_OUT.sub(lambda spelt: f'"{spelt[0].replace(spelt[1], "")}"', text)
    text = _BULLET.sub(", ", text).replace(":, ", ": ")
    tokens = []
    for match in _TOKEN.finditer(text):
        written = match[0]
        before = text[match.start() - 1] if match.start() else " "
        after = text[match.end() : match.end() + 3].lstrip(".,!?")[:1] or " "
        plain = "." if written[0] in ".!?;\n" else written.lower().replace("'", "")
        tokens.append(Token(written, plain, before in _QUOTES and after == before))
    return tokens
