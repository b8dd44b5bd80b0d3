"""Text from a file as editors and spreadsheets save it."""

import codecs


def decode_text(content: bytes) -> str:
    """Read UTF-8 (with or without a mark), UTF-16 with a mark, or failing those Windows' Western encoding."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = [] if b"\0" in content else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ValueError("This file is not plain text. Save it as text in UTF-8 and try again.")
