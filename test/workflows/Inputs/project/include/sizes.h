#pragma once

const int count = 1024;

inline unsigned blocksFor(unsigned threads) { return count / threads; }
