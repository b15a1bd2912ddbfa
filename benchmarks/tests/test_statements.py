from benchmarks.statements import at_work


def log(*lines):
    return "".join(f"2026-01-01 09:00:00.000 UTC [{pid}] LOG:  {text}\n" for pid, text in lines)


def test_only_the_transactions_that_do_work_are_counted():
    lines = log(
        (1, "execute s7: SELECT min(due_at) FROM stock"),
        (1, "execute s0: BEGIN"),
        (2, "statement: BEGIN"),
        (1, "execute _pg3_0: SELECT id FROM stock \n\tFOR UPDATE"),
        (2, "execute _pg3_1: SELECT id FROM sagas FOR UPDATE SKIP LOCKED"),
        (2, "statement: COMMIT"),
        (1, "execute <unnamed>: WITH to_stock AS (\n\t UPDATE stock SET reserved = 1) SELECT"),
        (1, "statement: COMMIT"),
        (2, "statement: BEGIN"),
        (2, "execute _pg3_2: INSERT INTO inbox (id) SELECT 1"),
        (2, "execute _pg3_3: INSERT INTO pulse VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 1"),
        (2, "statement: COMMIT"),
    )

    assert at_work(lines) == 4
