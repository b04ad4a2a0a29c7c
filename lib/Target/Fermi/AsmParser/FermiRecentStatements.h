//===- FermiRecentStatements.h - Instructions that have been read before --===//
//
// Long code repeats itself: in NVIDIA's libraries, two lines in three are among
// the few thousand before them. Such a line is not parsed and matched again.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIRECENTSTATEMENTS_H
#define FERMI_ASMPARSER_FERMIRECENTSTATEMENTS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/xxhash.h"
#include <vector>

namespace llvm::Fermi {

class RecentStatements {
public:
  struct Entry {
    /// In a source buffer, all of which outlive the parser.
    StringRef Text;
    /// The NameTable::version() under which it was read.
    uint64_t Version = 0;
    MCInst Inst;
  };

  /// The one entry that can hold \p Text. Null in a source that is still too
  /// short to pay for the table.
  Entry *placeOf(StringRef Text) {
    if (Entries.empty()) {
      if (++Lookups < NumEntries)
        return nullptr;
      Entries.resize(NumEntries);
    }
    return &Entries[xxh3_64bits(Text) % NumEntries];
  }

  void forgetAll() { *this = {}; }

private:
  static constexpr size_t NumEntries = 4096;
  std::vector<Entry> Entries;
  size_t Lookups = 0;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIRECENTSTATEMENTS_H
