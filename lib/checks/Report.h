//===- Report.h - Puts a finding into words ---------------------*- C++ -*-===//

#ifndef CUDALINT_CHECKS_REPORT_H
#define CUDALINT_CHECKS_REPORT_H

#include "checks/Finding.h"
#include "fixes/FixBuilder.h"

namespace cudalint::checks {

using fixes::FixBuilder;
using models::Access;
using models::Call;
using models::Frame;
using models::Launch;
using models::Object;
using models::Operand;
using models::Placement;
using models::Polynomial;
using models::Site;
using models::Snapshot;
using models::Term;
using models::Terms;
using models::Value;
using models::Work;
using units::Analysis;
using units::SizeUse;

/// A finding that is being written.
class Report {
public:
  Report(const Analysis &A, Finding &Result) : A(A), Result(Result) {}

  Report &note(ir::Range Where, const llvm::Twine &Message, Fix Edits = {});
  /// Notes the calls that lead to \p Inner, except those that also lead to
  /// \p Known.
  Report &noteCalls(Site Inner, Site Known = {});
  /// Notes where the memory comes from, as seen from \p Use.
  Report &noteOrigin(const Value &Pointer, Site Use);
  /// Notes the branches that lead to the fault, if not all paths do. An edit
  /// then has to suit the other paths too, so this comes last and withdraws
  /// any.
  Report &noteRoute(const models::Route &Via);
  Report &fix(Fix Edits);

private:
  const Analysis &A;
  Finding &Result;
};

/// \p Text in quotes, on one line, and shortened if it is long.
std::string quote(llvm::StringRef Text);

/// A function's name as a user would say it.
std::string spokenName(llvm::StringRef Name);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_REPORT_H
