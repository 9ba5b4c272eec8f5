//===- Members.h - Lists the members of the IR's structs --------*- C++ -*-===//
//
// Serializing and linking both walk every member, so a new member is added to
// its struct and to this list, and nowhere else.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_MEMBERS_H
#define CUDALINT_IR_MEMBERS_H

#include "ir/Module.h"
#include "support/Serialize.h"

namespace cudalint::ir {

/// References to all the members of \p X, which may be const.
template <typename T> auto membersOf(T &X) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, File>) {
    return std::tie(X.Path, X.LineBreak, X.IsC);
  } else if constexpr (std::is_same_v<Plain, Range>) {
    return std::tie(X.In, X.Begin, X.End, X.Line);
  } else if constexpr (std::is_same_v<Plain, Syntax>) {
    return std::tie(X.Is, X.Binds, X.IsEditable, X.IsInTemplate,
                    X.PointsToConst, X.Where, X.Text, X.OfType, X.Named,
                    X.Operands);
  } else if constexpr (std::is_same_v<Plain, Statement>) {
    return std::tie(X.Where, X.After, X.ScopeEnd, X.IsOnOwnLines, X.IsWrapper,
                    X.Jumps, X.Indentation);
  } else if constexpr (std::is_same_v<Plain, Argument>) {
    return std::tie(X.Written, X.OfType, X.Passed, X.IsReadOnly, X.IsDefaulted);
  } else if constexpr (std::is_same_v<Plain, CallSite>) {
    return std::tie(X.Callee, X.Arguments, X.CalleeName, X.HasResultSlot,
                    X.IsResultUsed, X.IsVirtual);
  } else if constexpr (std::is_same_v<Plain, Instruction>) {
    return std::tie(X.Op, X.Operation, X.IsVolatile, X.Measures, X.Axis,
                    X.OfType, X.From, X.Subject, X.Callee, X.Text, X.Number,
                    X.Operands, X.Site, X.Written, X.Source, X.Within,
                    X.Handler);
  } else if constexpr (std::is_same_v<Plain, Block>) {
    return std::tie(X.Instructions, X.Successors, X.Condition, X.Written);
  } else if constexpr (std::is_same_v<Plain, Type>) {
    return std::tie(X.Is, X.IsUnsigned, X.IsCallable, X.IsNameable,
                    X.HasCustomPolicy, X.HoldsUserObjects, X.Alignment, X.Count,
                    X.Size, X.Spelling, X.ClassName, X.Element, X.Policy,
                    X.Fields, X.CallOperator, X.Destructor, X.Overriders);
  } else if constexpr (std::is_same_v<Plain, Variable>) {
    return std::tie(X.Is, X.In, X.IsConst, X.IsModified, X.IsInSight,
                    X.IsTypedByMacro, X.Name, X.QualifiedName, X.LinkName,
                    X.OfType, X.Offset, X.Where, X.DeclarationStart, X.Reads,
                    X.Uses, X.Hides, X.Initializer, X.Annotations);
  } else if constexpr (std::is_same_v<Plain, Function>) {
    return std::tie(X.Name, X.LinkName, X.Where, X.End, X.RunsOn, X.IsLibrary,
                    X.IsMethod, X.IsEntry, X.IsInline, X.TestsArchitecture,
                    X.Offloads, X.HasErrors, X.RunsAtStart, X.MaxThreads,
                    X.Parameters, X.Result, X.Annotations, X.Blocks,
                    X.EntryBlock, X.ExitBlock);
  } else {
    static_assert(std::is_same_v<Plain, Module>);
    return std::tie(X.Files, X.Types, X.Variables, X.Functions, X.CallSites,
                    X.Syntaxes, X.Statements, X.Strings, X.Unlowered);
  }
}

template <typename T> constexpr bool IsId = false;
template <typename T> constexpr bool IsId<Id<T>> = true;

/// Calls \p Visit on each number, string and id within \p X.
template <typename T, typename Visitor> void forEachLeaf(T &X, Visitor &Visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (IsNumber<Plain> || IsId<Plain> ||
                std::is_same_v<Plain, std::string>) {
    Visit(X);
  } else if constexpr (IsList<Plain>) {
    for (auto &Each : X)
      forEachLeaf(Each, Visit);
  } else {
    std::apply([&](auto &...Member) { (forEachLeaf(Member, Visit), ...); },
               membersOf(X));
  }
}

} // namespace cudalint::ir

#endif // CUDALINT_IR_MEMBERS_H
