// close-console FILE COMMAND: runs COMMAND, and closes its console once it has written to FILE.
//
// It does what Windows does: it calls the program's handlers on a new thread, and ends the program
// as soon as they return, or after five seconds.

#include <sys/stat.h>
#include <windows.h>

int main(int count, char **arguments) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION program;
    if (count != 3 ||
        !CreateProcessA(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &program))
        return 1;

    struct stat file;
    while (stat(arguments[1], &file) != 0 || file.st_size == 0)
        if (WaitForSingleObject(program.hProcess, 50) != WAIT_TIMEOUT) return 1;

    void *handlers = GetProcAddress(GetModuleHandleA("kernel32.dll"), "CtrlRoutine");
    HANDLE thread =
        CreateRemoteThread(program.hProcess, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (handlers && thread) WaitForSingleObject(thread, 5000);
    TerminateProcess(program.hProcess, 1);
    return !handlers || !thread;
}
