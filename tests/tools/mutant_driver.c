// Linked with one mutant. Reads records of 72 cells, a NUL and the right answer, and exits with 1
// at the first wrong answer. A hang ends in SIGVTALRM.
#include <stdio.h>
#include <sys/time.h>

int puyo_chains(const char* cells);

int main(void) {
  char record[74];
  for (long boards = 0; fread(record, sizeof record, 1, stdin) == 1; ++boards) {
    const struct itimerval half_a_second = {{0, 0}, {0, 500000}};
    if (boards % 256 == 0) setitimer(ITIMER_VIRTUAL, &half_a_second, NULL);
    if (puyo_chains(record) != record[73]) return 1;
  }
  return 0;
}
