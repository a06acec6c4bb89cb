// The "boxes" and "rays" workloads of docs/performance.md on Bullet, with its default solver (10 iterations).
#include <btBulletDynamicsCommon.h>

#include <chrono>
#include <cstdio>
#include <vector>

using Clock = std::chrono::steady_clock;
static double msSince(Clock::time_point t) { return std::chrono::duration<double, std::milli>(Clock::now() - t).count(); }

int main() {
  btDefaultCollisionConfiguration config;
  btCollisionDispatcher dispatcher(&config);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &config);
  world.setGravity({0, -9.81f, 0});

  auto add = [&](btCollisionShape* shape, float mass, btVector3 at) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = btTransform(btQuaternion::getIdentity(), at);
    info.m_friction = 0.7f;  // Bullet multiplies the two sides: about 0.5 for the pair.
    auto* body = new btRigidBody(info);
    if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body);
    return body;
  };
  add(new btBoxShape({100, 1, 100}), 0, {0, -1, 0});
  btBoxShape cube({0.5f, 0.5f, 0.5f});
  std::vector<btRigidBody*> tops;
  for (int x = 0; x < 20; x++)
    for (int z = 0; z < 20; z++)
      for (int y = 0; y < 10; y++) {
        auto* body = add(&cube, 1, {1.5f * x - 15, 0.55f + 1.05f * y, 1.5f * z - 15});
        if (y == 9) tops.push_back(body);
      }

  const int steps = 300;
  auto start = Clock::now();
  for (int i = 0; i < steps; i++) world.stepSimulation(1 / 60.f, 0);
  double stepMs = msSince(start) / steps;
  int standing = 0;
  for (auto* body : tops) standing += body->getCenterOfMassPosition().y() > 9.3f;

  int hits = 0;
  start = Clock::now();
  for (int i = 0; i < 100000; i++) {
    btVector3 from(0.1f * (i % 316) - 16, 30, 0.1f * (i / 316) - 16), to = from + btVector3(3, -40, 2);
    btCollisionWorld::ClosestRayResultCallback closest(from, to);
    world.rayTest(from, to, closest);
    hits += closest.hasHit();
  }
  std::printf("{\"ms\":%.2f,\"standing\":%d,\"rays_ms\":%.1f,\"hits\":%d}\n", stepMs, standing, msSince(start), hits);
}
