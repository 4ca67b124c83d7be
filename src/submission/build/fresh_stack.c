/* For a compiler too old to give unset variables a value: clears the part of
 * the stack where main's own variables will lie, which the loader has dirtied.
 */
__attribute__((noinline)) static void clear_stack(void)
{
    char stack[256 * 1024];
    for (volatile char *byte = stack; byte < stack + sizeof stack; byte++)
        *byte = 0;
}

#ifdef __APPLE__

/* Apple's linker cannot wrap main. */
__attribute__((constructor)) static void clear_before_main(void)
{
    clear_stack();
}

#else

/* A constructor is too early, because glibc's loader saves registers on the
 * stack after the last one. So the program is linked with --wrap=main.
 */
int __real_main(int argc, char **argv, char **environment);

__attribute__((noinline)) static int call_main(int argc, char **argv, char **environment)
{
    /* Puts main below clear_stack's own counter, which it could not clear. */
    volatile int gap[64];
    gap[0] = __real_main(argc, argv, environment);
    return gap[0];
}

int __wrap_main(int argc, char **argv, char **environment)
{
    clear_stack();
    return call_main(argc, argv, environment);
}

#endif
