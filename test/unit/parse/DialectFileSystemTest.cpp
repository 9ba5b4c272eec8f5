#include "parse/DialectFileSystem.h"
#include "gtest/gtest.h"
#include <random>

namespace cudalint::parse {
namespace {

TEST(Respell, JoinsSpacedChevrons) {
  EXPECT_EQ(respellForClang("k << <1, 2 >> > (p);"), "k <<< 1, 2 >>>  (p);");
  EXPECT_EQ(respellForClang("k< < <1,2> > >();"), "k<<<  1,2>>>  ();");
  EXPECT_EQ(respellForClang("k<<<1,2>> >();"), "k<<<1,2>>> ();");
  EXPECT_EQ(respellForClang("k<int> <<\r\n<n >> 1, 2 >> >();"),
            "k<int> <<<\r\nn >> 1, 2 >>> ();");
  EXPECT_EQ(respellForClang("k << <1, size<int>() >> > ();"),
            "k <<< 1, size<int>() >>>  ();");
}

TEST(Respell, LeavesOtherCodeAlone) {
  for (const char *Source : {
           "k<<<1, 2>>>(p);",
           "friend S &operator<< <A<B<T>> >(S &, T);",
           "puts(\"k << <1, 2 >> > ()\");",
           "// k << <1, 2 >> > ()",
           "k<<<1, 2>>>(); A<B<C<int>> > x;",
           "k << <1, 2",
       })
    EXPECT_EQ(respellForClang(Source), std::nullopt) << Source;
}

TEST(Respell, EndsACommentAfterADoubleByteCharacter) {
  EXPECT_EQ(respellForClang("// \x95\\\r\nf();"), "// \x95 \r\nf();");
  // These backslashes are real: after UTF-8, and outside a comment.
  EXPECT_EQ(respellForClang("// \xC3\xA9\\\nmore"), std::nullopt);
  EXPECT_EQ(respellForClang("#define A \"\xE9\\\nb\""), std::nullopt);
}

TEST(Respell, KeepsLengthAndLines) {
  const char *Pieces[] = {"<", "<<", ">",  ">>", " ",    "\n", "k",
                          "(", ";",  "//", "\\", "\x95", "\""};
  std::mt19937 Random(1);
  unsigned Changed = 0;
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Source;
    for (int I = 0; I < 24; ++I)
      Source += Pieces[Random() % std::size(Pieces)];
    std::optional<std::string> Text = respellForClang(Source);
    if (!Text)
      continue;
    ++Changed;
    ASSERT_EQ(Text->size(), Source.size()) << Source;
    ASSERT_EQ(llvm::StringRef(*Text).count('\n'),
              llvm::StringRef(Source).count('\n'));
  }
  EXPECT_GT(Changed, 100U);
}

TEST(DialectFileSystem, RespellsWhatItReads) {
  auto Base = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Base->addFile("/a.cu", 0, llvm::MemoryBuffer::getMemBuffer("k<< <1,1>> >()"));
  auto Buffer = createDialectFileSystem(Base)->getBufferForFile("/a.cu");
  ASSERT_TRUE(Buffer);
  EXPECT_EQ((*Buffer)->getBuffer().str(), "k<<< 1,1>>> ()");
}

} // namespace
} // namespace cudalint::parse
