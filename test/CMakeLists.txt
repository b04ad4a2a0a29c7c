configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(run-lit.in run-lit @ONLY)
add_subdirectory(unit)
