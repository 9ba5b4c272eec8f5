// A method in a header gives a device member to `strcpy`.
//
// fails: signal SIGSEGV
#include "message.h"
#include "validation.h"

__global__ void shout(char *text) { text[threadIdx.x] -= 'a' - 'A'; }

int main() {
  char result[6] = {};
  {
    Message message(sizeof result);
    message.assign("hello");
    shout<<<1, 5>>>(message.text());
    CHECK(cudaMemcpy(result, message.text(), sizeof result,
                     cudaMemcpyDeviceToHost));
  }
  return verdict(strcmp(result, "HELLO") == 0);
}
