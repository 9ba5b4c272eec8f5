#include "driver/Workers.h"
#include "support/TimeTrace.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace cudalint::driver {
namespace {

struct Worker {
  size_t Index = 0;
  pid_t Process = 0;
  int Pipe = -1;
  std::string Received;
};

/// What a worker sends while a time trace is taken.
struct TracedResult {
  std::string Bytes;
  std::string Trace;

  friend auto membersOf(TracedResult &X) { return std::tie(X.Bytes, X.Trace); }
};

} // namespace

/// The worker times itself, so it also ends if its parent has been killed.
static void endAfter(unsigned Seconds) {
  sigset_t Alarm;
  sigemptyset(&Alarm);
  sigaddset(&Alarm, SIGALRM);
  sigprocmask(SIG_UNBLOCK, &Alarm, nullptr);
  std::signal(SIGALRM, SIG_DFL);
  ::alarm(Seconds);
}

static Error cannotStart(std::error_code Reason) {
  return createStringError("no process could be started for it: " +
                           Reason.message());
}

static Expected<Worker> start(size_t Index, unsigned TimeoutSeconds,
                              function_ref<std::string(size_t)> Task) {
  int Ends[2];
  if (::pipe(Ends) != 0)
    return cannotStart(errnoAsErrorCode());
  auto [ReadEnd, WriteEnd] = Ends;

  pid_t Process = ::fork();
  if (Process == 0) {
    ::close(ReadEnd);
    endAfter(TimeoutSeconds);
    raw_fd_ostream Out(WriteEnd, /*shouldClose=*/false, /*unbuffered=*/true);
    Out << Task(Index);
    // Destructors and buffered output belong to the parent.
    ::_exit(Out.has_error() ? EXIT_FAILURE : EXIT_SUCCESS);
  }

  std::error_code Failure = errnoAsErrorCode();
  ::close(WriteEnd);
  if (Process > 0)
    return Worker{Index, Process, ReadEnd, {}};
  ::close(ReadEnd);
  return cannotStart(Failure);
}

/// Reads what has arrived. Returns false once the worker has closed its pipe.
static bool receive(Worker &W) {
  char Buffer[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, W.Pipe, &Buffer, sizeof Buffer);
  if (Size > 0)
    W.Received.append(Buffer, Size);
  return Size > 0;
}

static Expected<std::string> finish(Worker &W, unsigned TimeoutSeconds) {
  ::close(W.Pipe);
  int Status = 0;
  if (sys::RetryAfterSignal(-1, ::waitpid, W.Process, &Status, 0) < 0)
    return errorCodeToError(errnoAsErrorCode());
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == EXIT_SUCCESS)
    return std::move(W.Received);
  if (WIFEXITED(Status))
    return createStringError("the analysis stopped with status " +
                             Twine(WEXITSTATUS(Status)));
  if (WTERMSIG(Status) == SIGALRM)
    return createStringError("the analysis was stopped after " +
                             Twine(TimeoutSeconds) +
                             " s; --timeout sets that limit");
  if (WTERMSIG(Status) == SIGKILL)
    return createStringError("the analysis was killed, perhaps for lack of "
                             "memory; try a smaller -j");
  return createStringError("the analysis crashed (" +
                           Twine(::strsignal(WTERMSIG(Status))) +
                           "); please report this, and meanwhile leave the "
                           "file out with --exclude");
}

static void
forkWorkers(size_t Count, WorkerOptions Limits,
            function_ref<std::string(size_t)> Task,
            function_ref<void(size_t, Expected<std::string>)> Done) {
  // An inherited SIG_IGN would discard the workers' exit statuses.
  std::signal(SIGCHLD, SIG_DFL);

  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < std::max(Limits.Parallelism, 1U)) {
      Expected<Worker> Started = start(Next, Limits.TimeoutSeconds, Task);
      if (Started) {
        Running.push_back(std::move(*Started));
        ++Next;
      } else if (Running.empty()) {
        Done(Next++, Started.takeError());
      } else {
        // The system has no room for more at once, so go on with fewer.
        consumeError(Started.takeError());
        Limits.Parallelism = Running.size();
      }
      continue;
    }

    std::vector<pollfd> Pipes;
    for (const Worker &W : Running)
      Pipes.push_back({W.Pipe, POLLIN, 0});
    sys::RetryAfterSignal(-1, ::poll, Pipes.data(), Pipes.size(), -1);
    for (size_t I = Running.size(); I-- != 0;) {
      if (Pipes[I].revents == 0 || receive(Running[I]))
        continue;
      Done(Running[I].Index, finish(Running[I], Limits.TimeoutSeconds));
      Running.erase(Running.begin() + I);
    }
  }
}

static std::string runTraced(StringRef Activity, size_t Index,
                             function_ref<std::string(size_t)> Task) {
  startTimeTrace(Activity);
  std::string Bytes = Task(Index);
  return serialize(TracedResult{std::move(Bytes), finishTimeTrace()});
}

static Expected<std::string> takeTrace(StringRef Sent) {
  Expected<TracedResult> Result = deserialize<TracedResult>(Sent);
  if (!Result)
    return Result.takeError();
  addTimeTrace(Result->Trace);
  return std::move(Result->Bytes);
}

void runInWorkers(StringRef Activity, size_t Count, WorkerOptions Options,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, Expected<std::string>)> Done) {
  if (Options.InProcess) {
    for (size_t Index = 0; Index < Count; ++Index)
      Done(Index, Task(Index));
    return;
  }

  size_t Finished = 0;
  auto LastLogged = std::chrono::steady_clock::now();
  auto ShowProgress = [&] {
    if (!Options.ShowProgress || Count < 2)
      return;
    if (Options.LogInterval) {
      const auto Now = std::chrono::steady_clock::now();
      if (Finished == Count || Now - LastLogged < *Options.LogInterval)
        return;
      LastLogged = Now;
      errs() << Activity << ": " << Finished << " of " << Count << " done\n";
      return;
    }
    errs() << "\r\x1b[K"; // Erases the line.
    if (Finished < Count)
      errs() << Activity << ": " << Finished << " of " << Count << " done";
  };
  ShowProgress();
  const bool IsTraced = timeTraceProfilerEnabled();
  forkWorkers(
      Count, Options,
      [&](size_t Index) {
        return IsTraced ? runTraced(Activity, Index, Task) : Task(Index);
      },
      [&](size_t Index, Expected<std::string> Bytes) {
        Done(Index, IsTraced && Bytes ? takeTrace(*Bytes) : std::move(Bytes));
        ++Finished;
        ShowProgress();
      });
}

} // namespace cudalint::driver
