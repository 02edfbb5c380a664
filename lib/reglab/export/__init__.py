"""Files for lecturers: PDF sheets, Moodle question banks and figures."""
