# `lit build/test build/test/unit` runs all, `lit build/test/AREA/NAME.s` one.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(unit)
