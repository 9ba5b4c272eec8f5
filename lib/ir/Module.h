//===- Module.h - One translation unit in the IR ----------------*- C++ -*-===//
//
// A module is plain data with no tie to Clang. It keeps what constant folding
// loses: sizeof factors, pointee types, names and source ranges.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_MODULE_H
#define CUDALINT_IR_MODULE_H

#include "ir/Instruction.h"
#include "ir/PagedTable.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint::ir {

struct Type {
  enum class Kind : uint8_t {
    Void,
    Integer,
    Floating,
    Pointer,
    Array,
    Record,
    Other
  };

  Kind Is = Kind::Other;
  bool IsUnsigned = false;
  /// A lambda, one of the user's function objects, or a std::function.
  bool IsCallable = false;
  /// Whether Spelling means this type anywhere after its declaration.
  bool IsNameable = true;
  /// For a library container, whether the user chose its allocator or deleter.
  bool HasCustomPolicy = false;
  /// For a library class, whether changing or destroying it may run a
  /// destructor or a deleter of the user's.
  bool HoldsUserObjects = false;
  uint32_t Alignment = 0;
  /// A library template's first argument, if that is a number.
  uint32_t Count = 0;
  /// In bytes; 0 if it has no constant size.
  uint64_t Size = 0;
  std::string Spelling;
  /// For a class, its qualified name without template arguments.
  std::string ClassName;
  /// The pointee, the array's element or a template's first type argument.
  Id<Type> Element;
  /// A library template's second type argument, such as a deleter.
  Id<Type> Policy;
  /// For a library's plain struct, its members.
  std::vector<Id<Variable>> Fields;
  /// The operator() of a lambda or a function object that has just one.
  Id<Function> CallOperator;
  /// Unset if it is trivial, or not used.
  Id<Function> Destructor;
  /// For a class that is constructed here, pairs of a virtual method and the
  /// one that runs in its place with the same `this`.
  std::vector<std::array<Id<Function>, 2>> Overriders;
};

/// Anything that has a name and holds a value.
struct Variable {
  enum class Kind : uint8_t {
    Temporary,
    Local,
    Parameter,
    Field,
    Global,
    /// A macro, an enumerator or a template argument.
    Constant,
  };
  enum class Storage : uint8_t {
    Host,
    Device,
    Constant,
    Managed,
    Shared,
    DynamicShared,
    /// Declared where CUDA's keywords may have expanded to nothing.
    Unknown,
  };

  Kind Is = Kind::Temporary;
  Storage In = Storage::Host;
  bool IsConst = false;
  /// Whether any mention of it is more than a read of its value.
  bool IsModified = false;
  /// Whether all the code that can name it is in this module.
  bool IsInSight = true;
  /// Whether a macro spells its type, which other flags may then change.
  bool IsTypedByMacro = false;
  std::string Name;
  /// For a global, the name that finds it from any scope.
  std::string QualifiedName;
  /// The same in every module, for a member or a global that others can name.
  std::string LinkName;
  /// A pointer if it is a reference or a class object passed by value.
  Id<Type> OfType;
  /// For a field, in bytes.
  uint64_t Offset = 0;
  Range Where;
  /// Where a keyword can be put before a global that is declared alone, or a
  /// `&` before a parameter that is declared once.
  Range DeclarationStart;
  /// The places that mention it, other than to assign to it.
  unsigned Reads = 0;
  /// The places that mention it, other than under sizeof.
  unsigned Uses = 0;
  /// The device variable of the same name that it hides.
  Id<Variable> Hides;
  Id<Function> Initializer;
  std::vector<std::string> Annotations;

  /// Whether functions other than one may use it.
  bool isMemberOrGlobal() const {
    return Is == Kind::Field || Is == Kind::Global;
  }
  /// Whether it is surely an object as C++ alone defines one.
  bool isOrdinary() const { return In == Storage::Host; }
  bool mayBeOrdinary() const { return isOrdinary() || In == Storage::Unknown; }
  /// Whether the host and the device both use it in place.
  bool isSharedBetweenProcessors() const { return In == Storage::Managed; }
};

struct Function {
  enum class Side : uint8_t { Host, Device, Both, Kernel };

  /// Qualified, without template arguments or inline namespaces. A constructor
  /// is "Class::(constructor)" and a destructor "Class::(destructor)".
  std::string Name;
  /// The same in every module, for a user's function that others can call.
  std::string LinkName;
  Range Where;
  /// The closing brace.
  Range End;
  Side RunsOn = Side::Host;
  /// Declared by a library or the compiler, which knows nothing of the user's
  /// variables.
  bool IsLibrary = false;
  bool IsMethod = false;
  /// Whether it is worth analysing without a caller.
  bool IsEntry = false;
  /// Whether several modules may each hold its definition.
  bool IsInline = false;
  /// It depends on __CUDA_ARCH__, and the body is that of the host's side.
  bool TestsArchitecture = false;
  /// It holds OpenACC or OpenMP pragmas that move its loops to the device.
  bool Offloads = false;
  /// Clang dropped code from it.
  bool HasErrors = false;
  /// It runs before `main`, by its attribute.
  bool RunsAtStart = false;
  /// The first of a kernel's __launch_bounds__, or 0.
  uint32_t MaxThreads = 0;
  /// `this` first.
  std::vector<Id<Variable>> Parameters;
  /// Holds the result, or for a class object the address where it goes.
  Id<Variable> Result;
  std::vector<std::string> Annotations;
  /// Empty if the body is out of sight.
  LazyVector<Block> Blocks;
  uint32_t EntryBlock = 0;
  uint32_t ExitBlock = 0;

  bool hasBody() const { return !Blocks.empty(); }
};

/// One that was deserialized refers to its bytes, which must outlive it.
struct Module {
  Table<File> Files;
  Table<Type> Types;
  PagedTable<Variable> Variables;
  Table<Function> Functions;
  PagedTable<CallSite> CallSites;
  PagedTable<Syntax> Syntaxes;
  PagedTable<Statement> Statements;
  Table<std::string> Strings;
  /// Functions whose bodies could not be lowered.
  std::vector<Id<Function>> Unlowered;

  const Type &operator[](Id<Type> Row) const { return Types[Row]; }
  const Variable &operator[](Id<Variable> Row) const { return Variables[Row]; }
  const Function &operator[](Id<Function> Row) const { return Functions[Row]; }
  const CallSite &operator[](Id<CallSite> Row) const { return CallSites[Row]; }
  const Syntax &operator[](Id<Syntax> Row) const { return Syntaxes[Row]; }
  const Statement &operator[](Id<Statement> Row) const {
    return Statements[Row];
  }

  bool is(Id<Type> T, Type::Kind Kind) const {
    return T && Types[T].Is == Kind;
  }
  uint64_t sizeOf(Id<Type> T) const { return T ? Types[T].Size : 0; }
  /// What \p T points to; unset unless it is a pointer to something sized.
  Id<Type> pointee(Id<Type> T) const;
  /// \p T without its array dimensions.
  Id<Type> innermostElement(Id<Type> T) const;
  Id<Variable> findField(Id<Type> Record, llvm::StringRef Name) const;
  /// The expression inside any casts and parentheses.
  const Syntax &withoutCasts(Id<Syntax> Written) const;
};

/// Writes the functions as text, for debugging.
void print(const Module &M, llvm::raw_ostream &OS);

} // namespace cudalint::ir

#endif // CUDALINT_IR_MODULE_H
