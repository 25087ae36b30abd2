#include "grading/util/system_error.h"

#include <cerrno>
#include <system_error>

namespace grading {

void throw_system_error(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action);
}

void check_system_call(bool succeeded, const std::string& action) {
  if (!succeeded) throw_system_error(action);
}

}  // namespace grading
