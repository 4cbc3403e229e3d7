#include "tests/support/posed_documents.hpp"
#include "tests/support/scripts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class PoseApiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aScriptReadsPosesAndParents() {
        ScriptRig rig;
        const Document document =
            withPose(Document::withVolume(lopsided(), "Body"), {{0.5, 0, 0}, {0, 30, 0}});
        QCOMPARE(rig.output(R"(
            local body = document:layer()
            local hat = document:add_layer("Hat")
            print(hat:pose().position.x, hat:pose().rotation.y, hat:parent())
            tuff.operations.set_parent(hat, { parent = body })
            print(hat:pose().rotation.y, hat:parent() == body, body:children()[1] == hat)
            tuff.operations.bake(body)
            print(body:pose().rotation.y, hat:pose().rotation.y))",
                            document),
                 "0.5\t30.0\tnil\n0.0\ttrue\ttrue\n0.0\t30.0");
    }

    static void aVectorTakesAVecOrAListAndArrivesAsAVec() {
        ScriptRig rig;
        rig.install({{"lean.lua", R"(
            tuff.operation {
                name = "lean",
                parameters = { { name = "way", type = "vector", default = Vec(0, 0.5, 0) } },
                run = function(layer, options) print((options.way * 2).y) end,
            })"}});
        QCOMPARE(rig.output(R"(
            for _, way in ipairs { Vec(0, -1.25, 0), { 0, 0.75, 0 }, "-3,2,0" } do
                tuff.operations.lean(document, { way = way })
            end
            tuff.operations.lean(document))"),
                 "-2.5\n1.5\n4.0\n1.0");
        QVERIFY(has(rig.output("tuff.operations.lean(document, { way = { 1, 2 } })"),
                    "takes a Vec or {x, y, z}"));
        QVERIFY(has(luaAnnotations(rig.toolbox), "---@field way? Point"));
    }
};

TUFF_TEST_CASE(PoseApiTest)
#include "pose_api_test.moc"
