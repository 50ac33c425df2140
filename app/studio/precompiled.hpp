#pragma once

// The headers that most of the studio's files need, and that would take most of the time to compile.
#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QMouseEvent>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QPainter>
#include <QStyleOption>
#include <QThreadPool>
#include <QTimer>
#include <QToolButton>
#include <QUndoStack>

#include <complex>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <set>
#include <span>
#include <thread>
