#include "engine/trace/film/develop.hpp"
#include "engine/trace/live_tracer.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/tracing.hpp"

#include <QTest>

#include <semaphore>

using namespace tuff;
using namespace tuff::test;

class LiveTracerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aChangeStartsItAgainAndItEndsOnTheFinishedPicture() {
        std::counting_semaphore<> woken(0);
        trace::LiveTracer tracer([&] { woken.release(); });
        trace::LiveTracer::Request request{
            .subject = subjectOf({lopsided()}),
            .stage = {.width = 16, .height = 12, .samples = 65'536, .denoiser = Denoiser::Builtin},
            .camera = {{}, "", Real3(1), 30, 30, 12}};
        for (tracer.follow(request); !tracer.picture(); tracer.follow(request)) {
            woken.acquire();
        }
        QVERIFY(!tracer.finished());

        request.stage.samples = 6;
        request.shownCells = {{Int3(0), {9, 9, 1}}};
        for (tracer.follow(request); !tracer.finished(); tracer.follow(request)) {
            woken.acquire();
        }
        const trace::Subject shown = subjectOf({cropped(lopsided(), request.shownCells.front())});
        const Image wanted = trace::develop(traced(shown, request.stage, request.camera), request.stage);
        const std::optional<trace::LiveTracer::Picture>& last = tracer.picture();
        QVERIFY(last && last->samples == 6 && last->request == tracer.requestNumber() &&
                *last->image == wanted);
    }
};

TUFF_TEST_CASE(LiveTracerTest)
#include "live_tracer_test.moc"
