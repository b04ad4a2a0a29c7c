//===- FermiAssignments.cpp - A limit on symbols that are set to others ---===//

#include "Streamer/FermiAssignments.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"

using namespace llvm;
using namespace llvm::Fermi;

/// Returns the number of terms.
static unsigned collectSymbols(const MCExpr &Expr,
                               SmallVectorImpl<const MCSymbol *> &Out) {
  if (const auto *Unary = dyn_cast<MCUnaryExpr>(&Expr))
    return 1 + collectSymbols(*Unary->getSubExpr(), Out);
  if (const auto *Part = dyn_cast<MCSpecifierExpr>(&Expr))
    return 1 + collectSymbols(*Part->getSubExpr(), Out);
  if (const auto *Binary = dyn_cast<MCBinaryExpr>(&Expr))
    return collectSymbols(*Binary->getLHS(), Out) +
           collectSymbols(*Binary->getRHS(), Out);
  if (const auto *Name = dyn_cast<MCSymbolRefExpr>(&Expr))
    Out.push_back(&Name->getSymbol());
  return 1;
}

Error Assignments::add(const MCSymbol &Symbol, const MCExpr &Value) {
  SmallVector<const MCSymbol *> Used;
  unsigned Terms = collectSymbols(Value, Used);
  if (Used.empty())
    return Error::success();
  for (const MCSymbol *Other : Used) {
    Terms += Nodes[Other].Terms;
    Nodes[Other].Users.push_back(&Symbol);
  }

  // Each step raises a count that has a limit, which bounds the work.
  for (SmallVector<const MCSymbol *> Work = {&Symbol}; !Work.empty();) {
    Node &Grown = Nodes[Work.pop_back_val()];
    bool IsCyclic = is_contained(Grown.Users, &Symbol);
    if (!IsCyclic && Grown.Terms + Terms <= MaxTerms) {
      Grown.Terms += Terms;
      append_range(Work, Grown.Users);
      continue;
    }
    // The caller drops the value.
    for (const MCSymbol *Other : Used)
      Nodes[Other].Users.pop_back();
    Nodes[&Symbol].Terms = 0;
    return createStringError(
        IsCyclic ? "the value of '" + Symbol.getName() + "' depends on itself"
                 : "symbols that are set to one another pass the limit of " +
                       Twine(MaxTerms) + " terms");
  }
  return Error::success();
}
