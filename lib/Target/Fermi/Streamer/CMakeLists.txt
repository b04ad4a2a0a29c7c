target_sources(FermiObjects PRIVATE
)
