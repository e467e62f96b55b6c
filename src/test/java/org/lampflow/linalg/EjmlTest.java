package org.lampflow.linalg;

class EjmlTest extends BackendContract {
    @Override
    Backend backend() {
        return new Ejml("under test");
    }
}
