/* For a compiler too old to give unset variables a value: clears the part of
 * the stack where main's own variables will lie, which the loader has dirtied.
 */
__attribute__((constructor)) static void clear_stack(void)
{
    char stack[256 * 1024];
    for (volatile char *byte = stack; byte < stack + sizeof stack; byte++)
        *byte = 0;
}
