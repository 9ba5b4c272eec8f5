#include "support/TimeTrace.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cudalint {

/// A shorter scope only adds to the totals. This is Clang's default too.
static constexpr unsigned GranularityMicroseconds = 500;

static std::vector<std::string> &tracesOfOthers() {
  static std::vector<std::string> Traces;
  return Traces;
}

void startTimeTrace(StringRef ProcessName) {
  timeTraceProfilerCleanup();
  tracesOfOthers().clear();
  timeTraceProfilerInitialize(GranularityMicroseconds, ProcessName);
}

void addTimeTrace(StringRef Trace) { tracesOfOthers().emplace_back(Trace); }

/// Each trace counts its times from its own beginning.
static void merge(json::Object &Into, json::Object &Other) {
  const int64_t Delay = *Other.getInteger("beginningOfTime") -
                        *Into.getInteger("beginningOfTime");
  for (json::Value &Event : *Other.getArray("traceEvents")) {
    json::Value &Start = (*Event.getAsObject())["ts"];
    Start = *Start.getAsInteger() + Delay;
    Into.getArray("traceEvents")->push_back(std::move(Event));
  }
}

std::string finishTimeTrace() {
  SmallString<0> Own;
  raw_svector_ostream OS(Own);
  timeTraceProfilerWrite(OS);
  timeTraceProfilerCleanup();
  json::Value All = cantFail(json::parse(Own));
  for (StringRef Trace : std::exchange(tracesOfOthers(), {}))
    merge(*All.getAsObject(), *cantFail(json::parse(Trace)).getAsObject());
  return formatv("{0}\n", All);
}

void traceThread(function_ref<void()> Task) {
  timeTraceProfilerInitialize(GranularityMicroseconds, /*ProcName=*/"");
  Task();
  timeTraceProfilerFinishThread();
}

} // namespace cudalint
