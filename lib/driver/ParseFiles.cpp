#include "driver/ParseFiles.h"
#include "driver/Preambles.h"
#include "ir/Link.h"
#include "ir/Serialize.h"
#include "lower/Lower.h"

using namespace llvm;

namespace cudalint::driver {

static std::string keyOf(const frontend::Job &Work) {
  return "file" + encode(Work);
}

static ParsedFile parseFile(const frontend::Job &Work, const HeadStart &Ahead,
                            const Cache &Stored, bool Observes, bool IsWorker) {
  ParsedFile Result;
  frontend::ParseOptions Options;
  Options.Seen = Observes ? &Result.Seen : nullptr;
  Options.LeakAST = IsWorker;
  std::unique_ptr<MemoryBuffer> Precompiled =
      Ahead.Header ? Stored.load(Ahead.Header->Key) : nullptr;
  if (Precompiled) {
    Options.Start = &Ahead.Start;
    Options.Precompiled = Precompiled->getBuffer();
    Result.Seen = Ahead.Header->Seen;
  }

  auto Lower = [&](clang::ASTContext &AST,
                   ArrayRef<clang::SourceLocation> Errors) {
    ir::Module Module = lower::lowerTranslationUnit(AST, Errors);
    for (const ir::File &Source : Module.Files)
      Result.Sources.push_back(Source.Path);
    Result.Module = ir::serialize(Module);
    Result.Summary = ir::serialize(ir::summarize(Module, Work.File));
  };
  if (Error Failure =
          frontend::parse(Work, Lower, Options).moveInto(Result.Parse))
    Result.Failure = toString(std::move(Failure));
  return Result;
}

std::vector<ParsedFile> parseFiles(ArrayRef<frontend::Job> Jobs,
                                   ParsedJobs Shards, const Cache &Stored,
                                   WorkerOptions Workers, bool KeepSeen,
                                   ParseStatistics &Counts) {
  std::vector<ParsedFile> Results(Jobs.size());
  auto Accept = [&](size_t Index, ParsedFile Parsed) {
    if (!KeepSeen)
      Parsed.Seen = frontend::Observations();
    Results[Index] = std::move(Parsed);
  };

  frontend::ObservationChecker Disk;
  std::vector<frontend::Job> Left;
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
        std::string Bytes = encode(Parsed);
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
