//! Turns results into text, Markdown, JSON, CSV and HTML.
