"""Tables from text files and workbooks, as people, instruments and public offices write them."""

from reglab.tables.reading import read_table as read_table
