#include "driver/Programs.h"
#include "driver/Workers.h"
#include "gmock/gmock.h"
#include <csignal>
#include <unistd.h>

using testing::ElementsAre;
using testing::HasSubstr;

namespace cudalint::driver {
namespace {

std::vector<std::string> run(size_t Count, WorkerOptions Limits,
                             llvm::function_ref<std::string(size_t)> Task) {
  std::vector<std::string> Outcomes(Count);
  runInWorkers("testing", Count, Limits, Task,
               [&](size_t Index, llvm::Expected<std::string> Result) {
                 Outcomes[Index] +=
                     Result ? *Result : llvm::toString(Result.takeError());
               });
  return Outcomes;
}

TEST(Workers, ReturnMoreThanAPipeHolds) {
  auto Task = [](size_t Index) { return std::string(1 << 20, 'a' + Index); };
  std::vector<std::string> Outcomes = run(5, {3, 0}, Task);
  for (size_t Index = 0; Index < Outcomes.size(); ++Index)
    EXPECT_TRUE(Outcomes[Index] == Task(Index)) << Index;
}

TEST(Workers, LoseOnlyTheTaskThatFails) {
  auto Task = [](size_t Index) -> std::string {
    if (Index == 0)
      std::raise(SIGKILL);
    if (Index == 1)
      ::_exit(3);
    if (Index == 2)
      ::pause();
    return "done";
  };
  EXPECT_THAT(run(4, {2, 2}, Task),
              ElementsAre(HasSubstr("killed"), HasSubstr("status 3"),
                          HasSubstr("after 2 s"), "done"));
}

TEST(Workers, LogTheirProgressNowAndThen) {
  auto LogOf = [](std::chrono::seconds Interval) {
    WorkerOptions Options;
    Options.ShowProgress = true;
    Options.LogInterval = Interval;
    testing::internal::CaptureStderr();
    run(2, Options, [](size_t) { return std::string(); });
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(LogOf(std::chrono::seconds(0)),
            "testing: 0 of 2 done\ntesting: 1 of 2 done\n");
  EXPECT_EQ(LogOf(std::chrono::hours(1)), "");
}

CheckedFile sample() {
  FileRange Where{"/caf\xE9.cu", 3, 70000};
  Fix Edits = {{Where, std::string("a\0b", 3)}};
  CheckedFile Result;
  Result.Checks.Findings = {{"check", Where, "m", {}, {{Where, "n", Edits}}}};
  return Result;
}

TEST(Workers, SendEveryByteOfAFinding) {
  const auto Result = received<CheckedFile>(serialize(sample()));
  EXPECT_TRUE(Result.Checks.Findings.at(0).Notes.at(0).Edits ==
              sample().Checks.Findings[0].Notes[0].Edits);
}

TEST(Workers, FailIfTheirResultIsCutShort) {
  EXPECT_THAT(received<CheckedFile>(serialize(sample()).substr(0, 9)).Failure,
              HasSubstr("without a result"));
}

} // namespace
} // namespace cudalint::driver
