#include <stdio.h>

int main(void)
{
    double bill, percent;
    int people;

    printf("Bill? ");
    scanf("%lf", &bill);
    printf("Tip in per cent? ");
    scanf("%lf", &percent);
    printf("How many people? ");
    scanf("%d", &people);
    while (people < 1) {
        printf("At least one person must pay.\nHow many people? ");
        scanf("%d", &people);
    }
    printf("Each pays $%.2f\n", bill * (1 + percent / 100) / people);
    return 0;
}
