/* Visual Studio's _getch. It is not in windows.h because termios.h defines
 * short names, such as B0 and ECHO, that a student's program may use too.
 */
#include <stdio.h>
#include <termios.h>

int playgrade_getch(void)
{
    struct termios lines, keys;
    int is_terminal = tcgetattr(0, &lines) == 0;
    if (is_terminal) {
        keys = lines;
        keys.c_lflag &= ~(tcflag_t)ICANON;
        tcsetattr(0, TCSANOW, &keys);
    }
    fflush(stdout);
    int key = getchar();
    if (is_terminal)
        tcsetattr(0, TCSANOW, &lines);
    /* Enter is '\r' on Windows. */
    return key == '\n' ? '\r' : key;
}
