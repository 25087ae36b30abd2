#include <stdio.h>
int main(void) {
  int lines, value, total = 0;
  printf("Resultado");
  fflush(stdout);
  scanf("%d", &lines);
  for (int i = 0; i < 5 * lines; i++) {
    scanf("%d", &value);
    total += value;
  }
  printf("total %d\n", total);
}
