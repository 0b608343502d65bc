"""The dashboard and the report. Both read marts and draw them; neither computes a statistic.

A subject adds up to four modules, and edits no list. `topics.py` in each folder is the pattern.

    queries/SUBJECT.py          functions from a `Warehouse` to a DataFrame; no Streamlit
    charts/SUBJECT.py           functions from a DataFrame to an Altair chart; no Streamlit
    pages/NAME.py               `PAGE = Page(...)`, found by listing and served at /NAME (see page.py)
    report/sections/SUBJECT.py  `SECTION = Section(...)`, found by listing (see report/section.py)

Pages
    The shell draws the title and "How to read this page", and then calls `show(warehouse)`. If the page's `needs`
    (see needs.py) are not met, it says how to turn the stage on. A `TopicproofError` is shown as a message.
    The warehouse is open for one page view: cache nothing, and do not query in a callback or a fragment.
    A page has about a second on 100,000 documents, so filter `document_topics` by model, and limit rows in SQL.
    widgets.py has `model_picker`, `topic_picker`, `choose`, `table`, `chart`, `follow`, `document_list`, `rebuild`.
    Tables and charts come with downloads; the `name` of each is its file name, and is unique on the page.

Users' text
    Documents, ids, codes, labels, terms, metadata, file names and error messages are users' text. Streamlit reads
    Markdown in `write`, `caption`, headings, alerts, metrics, every label and `help`, and the options of `radio`,
    `pills` and `tabs`. Markdown can fetch an image from another host, so give those only our own words and numbers.
    Users' text goes through `text`, `heading`, `notice`, `choose`, `table`, `chart` and `document_list`, or is the
    value of an input or a cell of `st.data_editor`. In SQL it is a `?` parameter. In a chart it is a value in the data,
    never a field name or part of an expression.

Charts
    Take colours from charts/style.py, which also applies the common look. Give a chart a width in pixels (at most
    `style.WIDTH`) or an `alt.Step`, never "container": the report draws the same chart without a browser.

tests/dashboards/ opens every page and draws every section that it finds.
"""
