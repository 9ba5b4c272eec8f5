//===- CatalogTest.cpp - Binding calls to table rows ----------------------===//

#include "api/Catalog.h"
#include "../support/TestModule.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

namespace cudalint::api {
namespace {

using Fact = Wrappers::Fact;

class CatalogTest : public testing::Test, protected ir::TestModule {
protected:
  const BoundFunction *find(Id<ir::Function> Callee) {
    return Library.find(siteOf(Callee));
  }
  /// The role and the position of each operand of a call.
  std::vector<std::pair<Role, unsigned>> rolesOf(Id<ir::Function> Callee) {
    std::vector<std::pair<Role, unsigned>> Roles;
    if (const BoundFunction *Bound = find(Callee))
      for (const Binding &Each : Bound->Bindings)
        Roles.emplace_back(Each.Is, Each.Position);
    return Roles;
  }
  std::string errorOf(Fact What, StringRef List) {
    return toString(Declared.declare(What, List));
  }

  const Id<ir::Type> Out = pointerTo(VoidPointer);
  Wrappers Declared;
  Catalog Library{M, Declared};
};

TEST_F(CatalogTest, BindsRolesToArguments) {
  EXPECT_THAT(rolesOf(library("cudaMalloc", {{Out}, {Long}})),
              ElementsAre(Pair(Role::Out, 0), Pair(Role::Bytes, 1)));
  EXPECT_THAT(
      rolesOf(library("cudaMemcpyPeer",
                      {{VoidPointer}, {Int}, {VoidPointer}, {Int}, {Long}})),
      ElementsAre(Pair(Role::Destination, 0), Pair(Role::Source, 2),
                  Pair(Role::Bytes, 4)));
}

TEST_F(CatalogTest, DropsWhatHeadersAddToAName) {
  for (const auto &[Resolved, Public] :
       {std::pair("cuMemsetD8_v2", "cuMemsetD8"),
        std::pair("cuMemsetD8_v2_ptds", "cuMemsetD8"),
        std::pair("cudaMemset_ptds", "cudaMemset"),
        std::pair("__builtin_memset", "memset")}) {
    const BoundFunction *Bound =
        find(library(Resolved, {{VoidPointer}, {Int}, {Long}}));
    ASSERT_TRUE(Bound) << Resolved;
    EXPECT_EQ(Bound->Name.str(), Public);
  }
}

TEST_F(CatalogTest, ANameAloneIsNotEnough) {
  EXPECT_FALSE(find(prototype("cudaMalloc", {{Out}, {Long}})));
  EXPECT_FALSE(find(library("mine::cudaMalloc", {{Out}, {Long}})));
  EXPECT_FALSE(find(library("cudaMalloc", {{Out}})));
  EXPECT_FALSE(find(library("cudaMalloc", {{Out}, {VoidPointer}})));
}

TEST_F(CatalogTest, OnlyTheDriverTakesIntegersAsAddresses) {
  EXPECT_TRUE(find(library("cuMemFree", {{Long}})));
  EXPECT_FALSE(find(library("cudaFree", {{Long}})));
}

TEST_F(CatalogTest, ArityChoosesBetweenRows) {
  const BoundFunction *Cast = find(library("std::move", {{FloatPointer}}));
  ASSERT_TRUE(Cast);
  EXPECT_EQ(Cast->Row->Does, Effect::Identity);
  EXPECT_THAT(
      rolesOf(library("std::move",
                      {{FloatPointer}, {FloatPointer}, {FloatPointer}})),
      ElementsAre(Pair(Role::HostReads, 0), Pair(Role::HostWrites, 2)));
}

TEST_F(CatalogTest, BindsTheMembersOfStructs) {
  const Id<ir::Type> Pitched =
      record("cudaPitchedPtr", {{VoidPointer, "ptr"}, {Long, "pitch"}});
  const Id<ir::Type> Extent = record(
      "cudaExtent", {{Long, "width"}, {Long, "height"}, {Long, "depth"}});
  const BoundFunction *Bound = find(
      library("cudaMalloc3D", {{pointerTo(Pitched)}, {pointerTo(Extent)}}));
  ASSERT_TRUE(Bound);
  const Binding &Depth = Bound->Bindings.back();
  EXPECT_EQ(Depth.Is, Role::Depth);
  EXPECT_EQ(Depth.Position, 1U);
  EXPECT_EQ(Depth.Offset, 16U);
  EXPECT_FALSE(find(
      library("cudaMalloc3D", {{pointerTo(Extent)}, {pointerTo(Extent)}})));
}

TEST_F(CatalogTest, BindsAFamilyByPrefixAndParameterNames) {
  const Id<ir::Type> Handle = pointerTo(record("cublasContext", {}));
  EXPECT_THAT(rolesOf(library("cublasSnrm2_v2", {{Handle, "handle"},
                                                 {Int, "n"},
                                                 {FloatPointer, "x"},
                                                 {Int, "incx"},
                                                 {FloatPointer, "result"}})),
              ElementsAre(Pair(Role::Handle, 0), Pair(Role::Scalar, 4),
                          Pair(Role::DeviceWrites, 2)));
}

TEST(Tables, AllocatorsSayWhereTheyAllocate) {
  for (const auto Table : {runtimeFunctions, driverFunctions,
                           gpuLibraryFunctions, standardFunctions})
    for (const Function &Row : Table())
      EXPECT_TRUE(Row.Does != Effect::Allocate || Row.In != Space::Unknown)
          << Row.Names.str();
}

using WrappersTest = CatalogTest;

TEST_F(WrappersTest, ReadsEverySeparator) {
  ASSERT_EQ(errorOf(Fact::Allocates, " a;b, ::pool::c\n\td ;;"), "");
  for (const char *Name : {"a", "b", "pool::c", "d"}) {
    const BoundFunction *Bound = find(prototype(Name, {}));
    ASSERT_TRUE(Bound) << Name;
    EXPECT_EQ(Bound->Row->Does, Effect::Allocate);
    EXPECT_EQ(Bound->Row->In, Space::Device);
  }
  EXPECT_FALSE(find(prototype("c", {})));
}

TEST_F(WrappersTest, FindsParametersByNumberOrName) {
  ASSERT_EQ(errorOf(Fact::Allocates, "reserve:2"), "");
  ASSERT_EQ(errorOf(Fact::ByteCount, "reserve:size"), "");
  EXPECT_THAT(rolesOf(prototype("reserve", {{Int}, {Out}, {Long, "size"}})),
              ElementsAre(Pair(Role::Out, 1), Pair(Role::Bytes, 2)));
}

TEST_F(WrappersTest, ThisIsNotCounted) {
  ASSERT_EQ(errorOf(Fact::DevicePointer, "Pool::use:1"), "");
  const Id<ir::Function> Use =
      prototype("Pool::use", {{VoidPointer}, {FloatPointer}, {FloatPointer}});
  M.Functions[Use].IsMethod = true;
  EXPECT_THAT(rolesOf(Use), ElementsAre(Pair(Role::DeviceReads, 1)));
}

TEST_F(WrappersTest, ADeallocatorFreesItsFirstPointer) {
  const Id<ir::Function> Give =
      prototype("give", {{Int}, {VoidPointer}, {VoidPointer}});
  M.Functions[Give].Annotations = {"cuda_frees_device"};
  EXPECT_THAT(rolesOf(Give), ElementsAre(Pair(Role::Pointer, 1)));
}

TEST_F(WrappersTest, AFactNeedsAParameterOfItsKind) {
  ASSERT_EQ(errorOf(Fact::ByteCount, "f:1 f:9"), "");
  ASSERT_EQ(errorOf(Fact::DevicePointer, "f:2"), "");
  EXPECT_FALSE(find(prototype("f", {{VoidPointer}, {Long}})));
}

TEST_F(WrappersTest, RefusesMalformedEntries) {
  for (const char *Entry : {"f()", "a:::b", "pool::", ":1", "Pool<int>::take"})
    EXPECT_THAT(errorOf(Fact::Allocates, Entry),
                HasSubstr("does not name a function"))
        << Entry;
  for (const char *Entry : {"f:", "f:0", "f:-1"})
    EXPECT_THAT(errorOf(Fact::Allocates, Entry), HasSubstr("counted from 1"))
        << Entry;
  for (const Fact What : {Fact::DevicePointer, Fact::ByteCount})
    EXPECT_THAT(errorOf(What, "pool::f"), HasSubstr("needs a parameter"));
}

} // namespace
} // namespace cudalint::api
