#pragma once

#include "validation.h"
#include <string.h>

class Message {
public:
  explicit Message(size_t capacity) { CHECK(cudaMalloc(&text_, capacity)); }
  Message(const Message &) = delete;
  ~Message() { CHECK(cudaFree(text_)); }

  void assign(const char *text) { strcpy(text_, text); }
  char *text() { return text_; }

private:
  char *text_;
};
