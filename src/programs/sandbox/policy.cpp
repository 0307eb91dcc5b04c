#include "programs/sandbox/policy.h"

namespace puyo {

std::vector<std::string> to_words(const Policy& policy) {
  std::vector<std::string> words{policy.folder,
                                 std::to_string(static_cast<int>(policy.role)),
                                 std::to_string(policy.stack_megabytes),
                                 policy.confined ? "confined" : "free",
                                 policy.serves ? "serves" : "fresh",
                                 std::to_string(policy.backstop_megabytes)};
  for (const std::string& word : policy.readable) words.push_back('r' + word);
  for (const std::string& word : policy.environment) words.push_back('e' + word);
  for (const std::string& word : policy.command) words.push_back('c' + word);
  return words;
}

Policy from_words(const std::vector<std::string>& words) {
  Policy policy;
  policy.folder = words.at(0);
  policy.role = static_cast<Policy::Role>(std::stoi(words.at(1)));
  policy.stack_megabytes = std::stol(words.at(2));
  policy.confined = words.at(3) != "free";
  policy.serves = words.at(4) == "serves";
  policy.backstop_megabytes = std::stol(words.at(5));
  for (auto word = words.begin() + 6; word != words.end(); ++word) {
    const char tag = word->at(0);
    auto& list = tag == 'r' ? policy.readable : (tag == 'e' ? policy.environment : policy.command);
    list.push_back(word->substr(1));
  }
  return policy;
}

std::vector<char*> c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace puyo
