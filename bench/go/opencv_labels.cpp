// Times OpenCV's connectedComponents on both colours of a clean diagram, on one thread.
// Usage: opencv-labels FILE
#include <chrono>
#include <cstdio>
#include <fstream>
#include <opencv2/imgproc.hpp>
#include <string>

int main(int argc, char **argv) {
    std::ifstream file(argc == 2 ? argv[1] : "");
    std::string text;
    std::size_t width = 0;
    for (std::string row; std::getline(file, row); text += row)
        width = row.size();
    if (width == 0) {
        std::fputs("Usage: opencv-labels FILE\n", stderr);
        return 2;
    }
    cv::setNumThreads(1);
    const cv::Mat board(static_cast<int>(text.size() / width), static_cast<int>(width), CV_8U,
                        &text[0]);
    const cv::Mat colours[] = {board == '#', board == 'o'};
    // Allocated and touched beforehand, which is in OpenCV's favour.
    cv::Mat labels(board.size(), CV_32S, cv::Scalar(1));

    const auto start = std::chrono::steady_clock::now();
    long groups = 0;
    for (const cv::Mat &stones : colours)
        groups += cv::connectedComponents(stones, labels, 4, CV_32S) - 1;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::printf("{\"seconds\":%.9f,\"groups\":%ld}\n", seconds.count(), groups);
    return 0;
}
