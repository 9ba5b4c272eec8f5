//===- Function.h - What a library function does ----------------*- C++ -*-===//
//
// A row of the API tables says what a function does and what each argument
// means. The analysis interprets rows; it knows no function by name.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_API_FUNCTION_H
#define CUDALINT_API_FUNCTION_H

#include "ir/Instruction.h"
#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cudalint::api {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

enum class Space : uint8_t {
  Unknown,
  Pageable,
  Pinned,
  Managed,
  Device,
  /// The host's stand-in for a device variable. Its address names the variable
  /// to the symbol functions, and is good for nothing else.
  Symbol,
  Shared,
};

/// "device memory", "pinned host memory" and so on.
llvm::StringRef describe(Space In);

/// Whether CUDA provides the memory.
inline bool isCudaMemory(Space In) {
  return In != Space::Unknown && In != Space::Pageable;
}

/// Allocators and deallocators of one family belong together.
enum class Family : uint8_t {
  None,
  Cuda,
  CudaHost,
  Malloc,
  New,
  NewArray,
  Container,
  // Handles, which are no addresses.
  Array,
  MipmappedArray,
  Texture,
  Surface,
  Stream,
  Event,
  Graph,
  Pool,
  Library,
};

inline bool isHandle(Family Of) { return Of >= Family::Array; }
inline bool isArray(Family Of) {
  return Of == Family::Array || Of == Family::MipmappedArray;
}
/// "stream", "texture object" and so on; "memory" unless it is a handle.
llvm::StringRef describe(Family Of);

inline bool isCuda(Family Of) {
  return Of == Family::Cuda || Of == Family::CudaHost;
}

enum class Effect : uint8_t {
  /// Nothing but what its roles say.
  None,
  Allocate,
  Free,
  Register,
  Unregister,
  Copy,
  Set,
  SymbolAddress,
  SymbolSize,
  /// Enqueues work that uses the DeviceReads and DeviceWrites operands.
  RunOnDevice,
  Print,
  /// Writes through each argument after the Format.
  Scan,
  TextLength,
  /// Copies the text at HostReads, with its terminator, to HostWrites.
  CopyText,
  /// Reads a number from the text, or from the stream, that it is given.
  Parse,
  /// Makes Self a string or a stream that holds the text that it is given.
  HoldText,
  /// Returns an input that is -1 in a run without arguments.
  NextOption,
  SetEnvironment,
  /// Makes Self hold the function or the lambda that is the Value.
  Bind,
  /// Calls what Self holds.
  Invoke,
  /// Starts a thread that calls the Value with the arguments after it.
  Spawn,
  /// Its result tells apart values that the analysis does not keep, such as
  /// strings.
  Select,

  WaitForDevice,
  WaitForStream,
  RecordEvent,
  WaitForEvent,
  /// Waits for some of the work, which is not tracked.
  WaitForSome,
  /// Makes one stream wait for another. The host goes on.
  LinkStreams,
  Reset,
  SetDevice,
  /// From here on, work may be recorded instead of run.
  Capture,
  /// Asks where the Pointer operand is.
  Locate,
  /// Makes an object that holds the Value operand, or 0.
  CreateHandle,
  SetHandle,
  /// Destroys the handle that is the Value operand.
  DestroyHandle,

  /// Stores the arguments in the members of a struct, in order.
  Construct,
  Identity,
  Swap,
  Exchange,
  Minimum,
  Maximum,
  Ceiling,
  Floor,
  SquareRoot,
  Absolute,
  Equal,
  NotEqual,

  // A container is a pointer and a length, and a smart pointer or an iterator
  // is just a pointer.
  Resize,
  Append,
  Destroy,
  Data,
  End,
  Length,
  IsEmpty,
  Element,
  Advance,
  Wrap,
  Release,

  // A tensor is a pointer to its elements. Its device, and the options that
  // say where it goes, are a Space.
  /// Gives options or a device, from those among its arguments.
  TensorOptions,
  /// Makes a tensor, whose elements are unset if the row says so.
  MakeTensor,
  /// Gives a tensor with the elements of Self, perhaps on another device.
  ConvertTensor,
  /// Makes a tensor of the memory that is its first argument.
  BorrowTensor,
  /// Makes Self another name for the tensor that is its second argument.
  ShareTensor,
  TensorData,
  /// Some element of a tensor's accessor, or the accessor of some row.
  TensorElement,
  TensorLength,
  TensorBytes,
  TensorItemBytes,
  TensorDimension,
  TensorIsOnDevice,
};

enum class Role : uint8_t {
  Ignored,

  // Addresses that receive a result.
  Out,
  OutPitch,

  // Buffers.
  Pointer,
  Destination,
  Source,
  Symbol,
  /// A cudaArray, whose extents are in elements.
  Array,
  /// A cudaArray in a call that takes its widths in bytes.
  ByteArray,
  HostReads,
  HostWrites,
  DeviceReads,
  DeviceWrites,
  /// In a row: DeviceReads if it points to const, and otherwise DeviceWrites.
  OnDevice,
  /// Read or written by the host or the device, as the Handle's mode says.
  Scalar,
  /// The call only asks for a size if this is null.
  Scratch,
  Format,

  // Numbers.
  Bytes,
  /// Elements of ItemBytes each, or of a container.
  Count,
  ItemBytes,
  Width,
  Height,
  Depth,
  DestinationPitch,
  SourcePitch,
  Offset,
  Kind,

  // Anything else.
  Value,
  /// An integer, passed by reference, that receives the result.
  Parsed,
  /// Points to an integer that receives a number of the buffers' elements.
  OutCount,
  /// A std::initializer_list.
  List,
  Stream,
  Event,
  Handle,
  Self,
  Deleter,
  DevicePolicy,
  HostPolicy,
};

inline bool isOut(Role R) { return R == Role::Out || R == Role::OutPitch; }

inline bool isBuffer(Role R) {
  return llvm::is_contained({Role::Pointer, Role::Destination, Role::Source,
                             Role::Symbol, Role::Array, Role::ByteArray,
                             Role::HostReads, Role::HostWrites,
                             Role::DeviceReads, Role::DeviceWrites,
                             Role::Scalar, Role::Scratch, Role::Format},
                            R);
}

inline bool isNumber(Role R) {
  return llvm::is_contained({Role::Bytes, Role::Count, Role::ItemBytes,
                             Role::Width, Role::Height, Role::Depth,
                             Role::DestinationPitch, Role::SourcePitch,
                             Role::Offset, Role::Kind},
                            R);
}

/// The other buffer of a copy.
inline Role opposite(Role Side) {
  return Side == Role::Source ? Role::Destination : Role::Source;
}

enum class Trait : uint32_t {
  None = 0,
  /// Part of CUDA. It is assumed to succeed, so it returns 0.
  Cuda = 1 << 0,
  /// The host itself touches the Destination and the Source.
  OnHost = 1 << 1,
  /// It may return before its work is done.
  Async = 1 << 2,
  /// It may also do what an unknown function could.
  Opaque = 1 << 3,
  /// The result points into the first buffer.
  ReturnsInterior = 1 << 4,
  /// It takes no arguments but those of the row.
  ExactArity = 1 << 5,
  Zeroes = 1 << 6,
  /// The container holds its elements in itself.
  Inline = 1 << 7,
  /// The smart pointer frees what it holds.
  Owns = 1 << 8,
  /// Addresses are integers, as in the driver API.
  IntegerAddresses = 1 << 9,
  /// Its buffers may be iterators.
  Iterators = 1 << 10,
  /// One of the project's own functions, as the project declares it.
  Declared = 1 << 11,
  /// It refuses any pitch below the width, even 0, and even for a single row.
  StrictPitch = 1 << 12,
  /// It runs a graph, which may allocate the memory that it last freed.
  Replays = 1 << 13,
  /// The smart pointer first frees what it held.
  Replaces = 1 << 14,
  /// It never waits for the device, although it is Opaque.
  Prompt = 1 << 15,
  /// It may wait for the device, although it is not Opaque.
  Waits = 1 << 16,
  EndsCapture = 1 << 17,
  /// It leaves one of the user's functions to be called when a stream gets
  /// there.
  CallsBack = 1 << 18,
  /// Only device code can call it.
  DeviceCode = 1 << 19,
  LeavesUnset = 1 << 20,
  /// It writes none of its buffers, although it is Opaque.
  SparesBuffers = 1 << 21,
  /// It makes, in its first argument, a descriptor of its buffers.
  Describes = 1 << 22,
  /// It reads all the buffers of its read-only descriptors.
  ReadsDescribed = 1 << 23,
  /// It reads the buffers that it writes.
  Updates = 1 << 24,
  LLVM_MARK_AS_BITMASK_ENUM(Updates)
};

/// The operator that has the effect, if one does.
std::optional<ir::Operator> operatorOf(Effect Does);

/// Whether \p Name is one of the alternatives, which '|' separates and in which
/// '*' matches any text.
bool matches(llvm::StringRef Pattern, llvm::StringRef Name);

struct Parameter {
  /// Stands for the argument at its own place in the row.
  Parameter(Role Is) : Is(Is) {}
  /// Stands for an argument, or a member of one such as "extent.width".
  Parameter(Role Is, unsigned Position, llvm::StringRef Member = {})
      : Is(Is), Position(Position), Member(Member) {}
  /// Stands for every parameter, if any, whose name matches the pattern.
  Parameter(Role Is, llvm::StringRef Names) : Is(Is), Names(Names) {}

  /// The same member, which counts only if the member \p Tag is one of \p
  /// Values.
  Parameter when(llvm::StringRef Tag,
                 std::initializer_list<unsigned> Values) const;

  Role Is;
  std::optional<unsigned> Position;
  llvm::StringRef Member;
  llvm::StringRef Names;
  llvm::StringRef Selector;
  /// One bit for each value.
  uint32_t Selected = 0;
};

struct Function {
  /// A pattern: alternatives are separated by '|', '*' matches any
  /// text, and "A,B::f" is short for "A::f|B::f".
  llvm::StringRef Names;
  Effect Does = Effect::None;
  std::vector<Parameter> Parameters;
  Trait Traits = Trait::None;
  /// Where it allocates; for a copy without a Kind, where it writes.
  Space In = Space::Unknown;
  Family Of = Family::None;
  /// For a copy without a Kind, where it reads.
  Space From = Space::Unknown;

  bool has(Trait T) const { return (Traits & T) == T; }
  /// Whether it is one of CUDA's copies or memsets.
  bool isTransfer() const {
    return has(Trait::Cuda) && (Does == Effect::Copy || Does == Effect::Set);
  }
};

/// Rows are tried in order, and the first whose signature fits is taken.
std::vector<Function> runtimeFunctions();
std::vector<Function> driverFunctions();
std::vector<Function> handleFunctions();
std::vector<Function> gpuLibraryFunctions();
std::vector<Function> thrustFunctions();
std::vector<Function> torchFunctions();
std::vector<Function> standardFunctions();

} // namespace cudalint::api

#endif // CUDALINT_API_FUNCTION_H
