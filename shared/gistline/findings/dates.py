"""The pattern of a date, for use without regard to case."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"

DATE = (
    rf"\b(?:(?:{_MONTH}\s+{_DAY},?|{_DAY}\.?\s+(?:of\s+)?{_MONTH},?|{_MONTH},?)\s+\d{{4}}"
    rf"|\d{{4}}[-./]\d\d?[-./]\d\d?|\d\d?[-./](?:\d\d?|{_MONTH})[-./]\d\d(?:\d\d)?)\b"
)
