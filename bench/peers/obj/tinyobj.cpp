// The "obj" workload of docs/performance.md on tinyobjloader: parse and triangulate, without welding vertices.
#include <tiny_obj_loader.h>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  auto start = std::chrono::steady_clock::now();
  tinyobj::ObjReader reader;
  if (!reader.ParseFromFile(argv[1])) return 1;
  std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  size_t triangles = 0;
  for (const auto& shape : reader.GetShapes()) triangles += shape.mesh.indices.size() / 3;
  std::printf("{\"ms\":%.1f,\"triangles\":%zu}\n", took.count(), triangles);
}
