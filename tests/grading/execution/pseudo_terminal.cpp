#include "grading/execution/pseudo_terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "grading/util/system_error.h"

namespace grading {
namespace {

// Not poll(), whose timeout is in milliseconds, nor FIONREAD, which misses bytes still in transit.
bool wait_until_readable(int fd, int timeout_microseconds) {
  fd_set readable_fds;
  FD_ZERO(&readable_fds);
  FD_SET(fd, &readable_fds);
  timeval timeout = {.tv_sec = 0, .tv_usec = timeout_microseconds};
  return select(fd + 1, &readable_fds, nullptr, nullptr, &timeout) > 0;
}

File open_controller_end() {
  File file = adopt_descriptor(posix_openpt(O_RDWR | O_NOCTTY), "r+", "open a terminal");
  const int fd = get_descriptor(file);
  check_system_call(grantpt(fd) == 0 && unlockpt(fd) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0,
                    "unlock a terminal");
  return file;
}

File open_program_end(const File& controller_end, int flags) {
  const int fd = open(ptsname(get_descriptor(controller_end)), O_RDWR | O_NOCTTY | flags);
  return adopt_descriptor(fd, "r+", "open a terminal");
}

}  // namespace

PseudoTerminal::PseudoTerminal()
    : controller_end_(open_controller_end()),
      program_end_(open_program_end(controller_end_, /*flags=*/0)),
      probe_end_(open_program_end(controller_end_, O_NONBLOCK)) {
  termios settings{};
  check_system_call(tcgetattr(get_program_fd(), &settings) == 0, "configure a terminal");
  settings.c_lflag &= ~ECHO;
  settings.c_oflag &= ~OPOST;  // which would turn LF into CR LF
  check_system_call(tcsetattr(get_program_fd(), TCSANOW, &settings) == 0, "configure a terminal");
}

optional<string> PseudoTerminal::find_input_corruption(const string& input) {
  constexpr size_t kMaxLineBytes = 4095;
  // ^C, ^D, ^Q, ^S, ^U, ^V, ^W, ^Z, ^\ and delete.
  constexpr const char* kControlKeys = "\x03\x04\x11\x13\x15\x16\x17\x1A\x1C\x7F";
  size_t line_number = 0;
  for (const string& line : split_lines(input)) {
    const string location = "line " + to_string(++line_number) + " of the input";
    if (line.size() > kMaxLineBytes)
      return "truncate " + location + " at " + to_string(kMaxLineBytes) + " bytes";
    if (const size_t offset = line.find_first_of(kControlKeys); offset != string::npos)
      return format_number("treat the byte 0x%02X in ", line[offset]) + location +
             " as a control key";
  }
  return std::nullopt;
}

size_t PseudoTerminal::write_input(std::string_view input) const {
  return std::max<ssize_t>(write(get_descriptor(controller_end_), input.data(), input.size()), 0);
}

bool PseudoTerminal::has_unread_input() const {
  return wait_until_readable(get_program_fd(), /*timeout_microseconds=*/0);
}

size_t PseudoTerminal::discard_unread_input() const {
  std::array<char, 4096> buffer;
  size_t total_size = 0;
  for (ssize_t size = 0;
       (size = read(get_descriptor(probe_end_), buffer.data(), buffer.size())) > 0;)
    total_size += size;
  return total_size;
}

bool PseudoTerminal::has_blocked_reader() const {
  // A blocked reader holds Linux's read lock of the terminal, so even a read of 0 bytes fails.
  char unused = 0;
  return read(get_descriptor(probe_end_), &unused, 0) == -1 && errno == EAGAIN;
}

string PseudoTerminal::read_output(int timeout_microseconds) const {
  const int fd = get_descriptor(controller_end_);
  if (!wait_until_readable(fd, timeout_microseconds)) return "";
  std::array<char, 4096> buffer;
  const ssize_t size = read(fd, buffer.data(), buffer.size());
  return size > 0 ? string(buffer.data(), size) : "";
}

void start_terminal_session() {
  setsid();
  ioctl(STDOUT_FILENO, TIOCSCTTY, 0);
}

}  // namespace grading
