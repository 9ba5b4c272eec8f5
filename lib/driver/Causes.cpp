#include "driver/Causes.h"
#include "report/Sources.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint::driver {

using Kind = parse::ParseProblem::Kind;

std::string listed(ArrayRef<std::string> Names, size_t MaxShown) {
  std::vector<std::string> Items;
  for (const std::string &Name : Names.take_front(MaxShown))
    Items.push_back("'" + Name + "'");
  if (Names.size() > MaxShown)
    Items.push_back(formatv("{0} more", Names.size() - MaxShown));
  if (Items.size() == 1)
    return Items.front();
  return formatv("{0:$[, ]} and {1}", drop_end(Items), Items.back());
}

Causes::Cause &Causes::causeFor(const parse::ParseProblem &First,
                                const std::string &Key) {
  const auto [Entry, IsNew] = ByKey.try_emplace(Key);
  if (IsNew)
    Entry->second.First = First;
  return Entry->second;
}

void Causes::add(StringRef File, const parse::ParseResult &Parse) {
  auto Like = [&](Kind Wanted) {
    return make_filter_range(Parse.Problems, [=](const auto &Problem) {
      return Problem.What == Wanted;
    });
  };
  // Whatever else is wrong may be for want of the headers.
  for (const parse::ParseProblem &Header : Like(Kind::MissingHeader)) {
    Cause &Own = causeFor(Header, "header " + Header.Name);
    Own.Names = {Header.Name};
    Own.Cost[File.str()] = Parse.Lost;
  }
  const parse::ParseProblem &First = Parse.Problems.front();
  if (First.What == Kind::MissingHeader)
    return;

  Cause &Own = causeFor(First, First.What == Kind::UnknownName
                                   ? "name " + First.Name
                                   : formatv("{0}:{1}: {2}", First.File,
                                             First.Offset, First.Message)
                                         .str());
  if (Own.Cost.empty() && First.What == Kind::Error)
    Own.LaterErrors = range_size(Like(Kind::Error)) - 1;
  for (const parse::ParseProblem &Name : Like(Kind::UnknownName))
    if (!is_contained(Own.Names, Name.Name))
      Own.Names.push_back(Name.Name);
  Own.Cost[File.str()] = Parse.Lost;
}

static std::string describe(const parse::ParseProblem &First,
                            ArrayRef<std::string> Names, size_t LaterErrors) {
  const bool IsOne = Names.size() == 1;
  if (First.What == Kind::MissingHeader)
    return formatv(IsOne ? "header {0} was not found"
                         : "headers {0} were not found",
                   listed(Names, Names.size()));
  if (First.What == Kind::UnknownName)
    return listed(Names) + (IsOne ? " is" : " are") + " not declared";
  if (LaterErrors == 0)
    return First.Message;
  return First.Message + " (and " + report::counted(LaterErrors, "more error") +
         ")";
}

static StringRef adviceOn(Kind What) {
  switch (What) {
  case Kind::MissingHeader:
    return "name the folder with -I after '--', or a compile database with -p";
  case Kind::UnknownName:
    return "add the declarations, or give the compiler flags with -p or after "
           "'--'";
  case Kind::Fragment:
    return "a whole program gets all the checks";
  case Kind::Error:
    return "mend it, or give the compiler flags with -p or after '--'";
  }
  llvm_unreachable("every kind has its advice");
}

static std::string
describeCost(const std::map<std::string, parse::Losses> &Cost,
             const report::Sources &Files) {
  std::vector<std::string> Names;
  parse::Losses Sum;
  for (const auto &[File, Lost] : Cost) {
    Names.push_back(Files.displayName(File));
    Sum.Functions += Lost.Functions;
    Sum.Affected += Lost.Affected;
  }
  std::string Text = listed(Names) + (Names.size() == 1 ? " was" : " were") +
                     " analysed in part";
  if (Sum.Affected != 0)
    Text += formatv(", with gaps in {0} of {1} ({2}%)", Sum.Affected,
                    report::counted(Sum.Functions, "function"),
                    divideNearest(100 * Sum.Affected, Sum.Functions));
  return Text;
}

std::vector<report::Problem>
Causes::explain(const report::Sources &Files) const {
  // Headers that the same files lack are one cause.
  std::vector<Cause> Merged;
  for (const Cause &Next : make_second_range(ByKey)) {
    const auto Same = find_if(Merged, [&](const Cause &Earlier) {
      return Earlier.First.What == Kind::MissingHeader &&
             Next.First.What == Kind::MissingHeader &&
             equal(make_first_range(Earlier.Cost), make_first_range(Next.Cost));
    });
    if (Same == Merged.end())
      Merged.push_back(Next);
    else
      append_range(Same->Names, Next.Names);
  }

  std::vector<report::Problem> Problems;
  for (const auto &[First, Names, LaterErrors, Cost] : Merged) {
    report::Problem &Told = Problems.emplace_back();
    Told.Where = {First.File, First.Offset, First.Offset};
    Told.Message = formatv("{0}; {1}; {2}", describe(First, Names, LaterErrors),
                           describeCost(Cost, Files), adviceOn(First.What));
    append_range(Told.Files, make_first_range(Cost));
  }
  return Problems;
}

} // namespace cudalint::driver
