/* Enough of Visual Studio's library for a first-year program to build here. It
 * stands in for conio.h, windows.h and tchar.h as well.
 */
#ifndef PLAYGRADE_WINDOWS_H
#define PLAYGRADE_WINDOWS_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* scanf_s takes a buffer's size after each %s, %c and %[, which scanf must not see. */
static inline void playgrade_targets(const char *format, va_list given, void **targets)
{
    int count = 0;
    while (count < 8 && (format = strchr(format, '%')) != NULL) {
        int stores = format[1] != '*' && format[1] != '%';
        format += 1 + strspn(format + 1, "*0123456789hlLjzt");
        if (stores)
            targets[count++] = va_arg(given, void *);
        if (stores && *format && strchr("sc[", *format))
            (void)va_arg(given, unsigned);
        if (*format)
            format++;
    }
}

static inline int scanf_s(const char *format, ...)
{
    void *to[8] = {0};
    va_list given;
    va_start(given, format);
    playgrade_targets(format, given, to);
    va_end(given);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}

static inline int sscanf_s(const char *text, const char *format, ...)
{
    void *to[8] = {0};
    va_list given;
    va_start(given, format);
    playgrade_targets(format, given, to);
    va_end(given);
    return sscanf(text, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}

#ifdef __cplusplus
extern "C"
#endif
int playgrade_getch(void);
#define _getch playgrade_getch

static inline void Sleep(unsigned long milliseconds)
{
    struct timespec length;
    length.tv_sec = (time_t)(milliseconds / 1000);
    length.tv_nsec = (long)(milliseconds % 1000) * 1000000;
    nanosleep(&length, NULL);
}

/* The terminal already shows what is typed. */
#define _getche _getch
#define getche _getch
#define getch _getch
#define _kbhit() 1
#define kbhit _kbhit
#define printf_s printf
#define _tmain main
#define GetTickCount() ((DWORD)time(NULL) * 1000)
#define GetTickCount64 GetTickCount

/* Colour, sound and titles change nothing that is graded. */
typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef char _TCHAR;
#define GetStdHandle(which) ((HANDLE)0)
#define SetConsoleTextAttribute(console, colour) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleTitleA SetConsoleTitle
#define SetConsoleOutputCP(page) ((void)0)
#define Beep(pitch, length) ((void)0)
#define clrscr() ((void)0)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#endif
