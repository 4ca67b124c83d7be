/* Added to the end of a student's C or C++ file. It includes nothing, and all
 * its names start with pg_, so that it clashes with nothing above it.
 *
 * PLAYGRADE_CALLS holds numbers, each followed by a space: a mark, a seed, the
 * function's number, and then for each call a count and that many cells.
 */
#ifndef __cplusplus
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#endif
#define PG_QUOTE(text) #text
#define PG_LIBC(prefix, name) __asm__(PG_QUOTE(prefix) name)
extern char *pg_getenv(const char *) PG_LIBC(__USER_LABEL_PREFIX__, "getenv");
extern void pg_srand(unsigned) PG_LIBC(__USER_LABEL_PREFIX__, "srand");

static int pg_call(int pg_function, int *pg_cells)
{
    int pg_at = 0;
    /* ADAPTERS */
    return pg_at + pg_function + pg_cells[0];
}

static int pg_number(const char **pg_text)
{
    int pg_sign = 1, pg_value = 0;
    for (; **pg_text != ' '; ++*pg_text) {
        if (**pg_text == '-')
            pg_sign = -1;
        else
            pg_value = pg_value * 10 + (**pg_text - '0');
    }
    ++*pg_text;
    return pg_sign * pg_value;
}

#ifndef __cplusplus
__attribute__((constructor))
#endif
static int pg_serve(void)
{
    static int pg_cells[256];
    const char *pg_text = pg_getenv("PLAYGRADE_CALLS");
    int pg_mark, pg_function, pg_count, pg_at;
    if (!pg_text)
        return 0;
    pg_mark = pg_number(&pg_text);
    pg_srand((unsigned)pg_number(&pg_text));
    pg_function = pg_number(&pg_text);
    while (*pg_text) {
        pg_count = pg_number(&pg_text);
        for (pg_at = 0; pg_at < pg_count; pg_at++)
            pg_cells[pg_at] = pg_number(&pg_text);
        pg_count = pg_call(pg_function, pg_cells);
        __builtin_printf("\n%d %d", pg_mark, pg_count);
        for (pg_at = 0; pg_at < 10; pg_at++)
            __builtin_printf(" %d", pg_cells[pg_at]);
        __builtin_printf("\n");
    }
    __builtin_exit(0);
}

#ifdef __cplusplus
/* The last global in the file, so the student's own are ready. */
static int pg_served __attribute__((unused)) = pg_serve();
#endif
