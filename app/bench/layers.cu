#include "layers.cpp"
