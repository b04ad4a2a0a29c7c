target_sources(FermiObjects PRIVATE
  FermiTargetInfo.cpp
)
