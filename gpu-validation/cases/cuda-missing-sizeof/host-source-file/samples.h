#pragma once

float sumOnHost(const float *deviceSamples, int count);
