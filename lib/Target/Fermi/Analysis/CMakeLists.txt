target_sources(FermiObjects PRIVATE
  FermiControlFlow.cpp
  FermiEffects.cpp
  FermiFunctionCode.cpp
  FermiFunctionReader.cpp
  FermiHazards.cpp
  FermiLiveness.cpp
  FermiMCA.cpp
  FermiMachine.cpp
  FermiPacking.cpp
  FermiPendingTextures.cpp
  FermiRegisterAssignment.cpp
  FermiReservations.cpp
  FermiScheduler.cpp
  FermiScoreboard.cpp
  FermiTimeline.cpp
  FermiVirtualRegisters.cpp
)
