//===- Parser.cpp - Text to a tree ----------------------------------------===//
//
//   program = NAME "=" sum
//   sum     = product {("+" | "-") product}
//   product = factor {"*" factor}
//   factor  = "-" factor | "(" sum ")" | NUMBER | NAME | NAME "(" sum ["," sum]
//   ")"
//
//===----------------------------------------------------------------------===//

#include "Elementwise.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <cstdlib>

using namespace llvm;
using namespace elementwise;

template <typename... Nodes>
static Node make(Node::KindType Kind, Nodes... Operands) {
  Node Result{Kind};
  (Result.Operands.push_back(std::move(Operands)), ...);
  return Result;
}

namespace {
/// Keeps the first error, and from then on sees the end of the text.
class Parser {
public:
  explicit Parser(StringRef Text) : Text(Text), Rest(this->Text) {}

  Expected<Program> parseProgram() {
    std::string Output = parseName();
    expect("=");
    Node Value = parseSum();
    if (!Rest.ltrim().empty())
      fail("an operator");
    if (!Failure.empty())
      return createStringError(Failure);
    return Program{Output, std::move(Value), Inputs};
  }

private:
  void fail(const Twine &Wanted) {
    size_t Column = Text.size() - Rest.ltrim().size() + 1;
    if (Failure.empty())
      Failure = ("column " + Twine(Column) + ": expected " + Wanted).str();
    Rest = Rest.substr(Rest.size());
  }

  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }

  void expect(StringRef Token) {
    if (!accept(Token))
      fail("'" + Token + "'");
  }

  std::string parseName() {
    Rest = Rest.ltrim();
    StringRef Name =
        Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
    if (Name.empty() || isDigit(Name.front()))
      fail("a name");
    Rest = Rest.substr(Name.size());
    return Name.str();
  }

  Node parseSum() {
    Node Sum = parseProduct();
    while (true) {
      if (accept("+"))
        Sum = make(Node::Add, std::move(Sum), parseProduct());
      else if (accept("-"))
        Sum =
            make(Node::Add, std::move(Sum), make(Node::Negate, parseProduct()));
      else
        return Sum;
    }
  }

  Node parseProduct() {
    Node Product = parseFactor();
    while (accept("*"))
      Product = make(Node::Multiply, std::move(Product), parseFactor());
    return Product;
  }

  Node parseFactor() {
    if (accept("-"))
      return make(Node::Negate, parseFactor());
    if (accept("(")) {
      Node Inner = parseSum();
      expect(")");
      return Inner;
    }
    if (!Rest.empty() && isDigit(Rest.front()))
      return parseNumber();
    std::string Name = parseName();
    if (accept("("))
      return parseCall(Name);
    if (!is_contained(Inputs, Name))
      Inputs.push_back(Name);
    return {Node::Name, {}, 0, Name};
  }

  Node parseNumber() {
    const char *Start = Text.c_str() + (Text.size() - Rest.size());
    char *End = nullptr;
    float Value = std::strtof(Start, &End);
    if (std::isinf(Value))
      fail("a number that a float can hold");
    Rest = Rest.substr(End - Start);
    return {Node::Number, {}, Value};
  }

  Node parseCall(StringRef Name) {
    if (!is_contained({"abs", "min", "max"}, Name))
      fail("abs, min or max before the '('");
    Node Call = make(Node::Absolute, parseSum());
    if (Name != "abs") {
      Call.Kind = Name == "min" ? Node::Min : Node::Max;
      expect(",");
      Call.Operands.push_back(parseSum());
    }
    expect(")");
    return Call;
  }

  std::string Text;
  StringRef Rest;
  std::string Failure;
  std::vector<std::string> Inputs;
};
} // namespace

Expected<Program> elementwise::parse(StringRef Text) {
  // This bounds the depth of the recursion, here and in the code generator.
  constexpr size_t MaxLength = 2000;
  if (Text.size() > MaxLength)
    return createStringError("the expression has over " + Twine(MaxLength) +
                             " characters");
  return Parser(Text).parseProgram();
}
