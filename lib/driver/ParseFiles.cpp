#include "driver/ParseFiles.h"
#include "driver/Preambles.h"
#include "ir/Members.h"
#include "lower/Lower.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cudalint::driver {

static std::string keyOf(const project::Job &Work) {
  return "file" + serialize(Work);
}

/// If this parse fails, the kernels that depend on the side stay unknown.
static void addDeviceSide(const project::Job &Work,
                          const lower::SharedRows &Shared,
                          parse::ParseOptions Options, ir::Module &Module) {
  const TimeTraceScope Phase("ParseDeviceSide");
  Options.Start = nullptr;
  auto Lower = [&](clang::ASTContext &AST,
                   ArrayRef<clang::SourceLocation> Errors) {
    Module = lower::lowerDeviceSide(AST, Errors, std::move(Module), Shared);
  };
  consumeError(
      parse::parse(project::forDevicePass(Work), Lower, Options).takeError());
}

static ParsedFile parseFile(const project::Job &Work, const HeadStart &Ahead,
                            const Cache &Stored, bool Observes, bool IsWorker) {
  const TimeTraceScope Phase("ParseFile", Work.File);
  ParsedFile Result;
  parse::ParseOptions Options;
  Options.Seen = Observes ? &Result.Seen : nullptr;
  Options.LeakAST = IsWorker;
  std::shared_ptr<const MemoryBuffer> Precompiled;
  if (Ahead.Header)
    Precompiled = Ahead.Header->Held ? Ahead.Header->Held
                                     : Stored.load(Ahead.Header->Key);
  if (Precompiled) {
    Options.Start = &Ahead.Start;
    Options.Precompiled = Precompiled->getBuffer();
    Result.Seen = Ahead.Header->Seen;
  }

  ir::Module Module;
  lower::SharedRows ForDevice;
  auto Lower = [&](clang::ASTContext &AST,
                   ArrayRef<clang::SourceLocation> Errors) {
    const TimeTraceScope Phase("Lower");
    Module = lower::lowerTranslationUnit(AST, Errors, &ForDevice);
  };
  if (Error Failure =
          parse::parse(Work, Lower, Options).moveInto(Result.Parse)) {
    Result.Failure = toString(std::move(Failure));
    return Result;
  }
  if (!ForDevice.empty())
    addDeviceSide(Work, ForDevice, Options, Module);
  for (const ir::File &Source : Module.Files)
    Result.Sources.push_back(Source.Path);
  Result.Module = serialize(Module);
  Result.Summary = link::summarize(Module, Work.File);
  return Result;
}

std::vector<ParsedFile> parseFiles(ArrayRef<project::Job> Jobs,
                                   ParsedJobs Shards, const Cache &Stored,
                                   WorkerOptions Workers, bool KeepSeen,
                                   ParseStatistics &Counts) {
  const TimeTraceScope Phase("ParseFiles");
  std::vector<ParsedFile> Results(Jobs.size());
  auto Accept = [&](size_t Index, ParsedFile Parsed) {
    if (!KeepSeen)
      Parsed.Seen = parse::Observations();
    Results[Index] = std::move(Parsed);
  };

  parse::ObservationChecker Disk;
  std::vector<project::Job> Left;
  std::vector<size_t> Places;
  for (auto [Index, Work] : enumerate(Jobs)) {
    if (auto Shared = Shards.extract(Work);
        Shared && Disk.stillHold(Shared.mapped().Seen)) {
      Accept(Index, std::move(Shared.mapped()));
      ++Counts.FromShards;
    } else if (auto Cached = Stored.loadAs<ParsedFile>(keyOf(Work));
               Cached && Disk.stillHold(Cached->Seen)) {
      Accept(Index, std::move(*Cached));
      ++Counts.FromCache;
    } else {
      Left.push_back(Work);
      Places.push_back(Index);
    }
  }

  std::vector<HeadStart> Starts = preparePreambles(Left, Stored, Disk, Workers);
  runInWorkers(
      "parsing", Left.size(), Workers,
      [&](size_t Index) {
        ParsedFile Parsed =
            parseFile(Left[Index], Starts[Index], Stored,
                      KeepSeen || Stored.isWritable(), !Workers.InProcess);
        std::string Bytes = serialize(Parsed);
        if (Parsed.Failure.empty())
          Stored.store(keyOf(Left[Index]), Bytes);
        return Bytes;
      },
      [&](size_t Index, Expected<std::string> Bytes) {
        auto Parsed = received<ParsedFile>(std::move(Bytes));
        ++Counts.Parsed;
        Counts.FromPrecompiled += Parsed.Parse.UsedPrecompiled;
        Accept(Places[Index], std::move(Parsed));
      });
  return Results;
}

} // namespace cudalint::driver
