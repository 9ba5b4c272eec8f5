// Other files may include this, and assign to what it declares.
#pragma once

struct Holder {
  float *values;
};

class Mirrored {
public:
  void create();
  void moveToHost();
  float first() const;

private:
  float *values;
};

extern float *shared;
