"""What the audit reads of the emails that each order has had."""

NOTICES = """
    SELECT order_id AS id, array_agg(kind) AS kinds,
           coalesce(sum(amount), 0)::bigint AS refunded,
           count(*) FILTER (WHERE status = 'pending') AS pending, due_at IS NOT NULL AS has_timer,
           max(ended_at) FILTER (WHERE status = 'sent' AND kind IN ('approved', 'ready'))
               > min(ended_at) FILTER (WHERE kind = 'cancelled') AS cheerful_after_cancel,
           pruned_up_to IS NOT NULL AS is_pruned
    FROM threads LEFT JOIN jsonb_to_recordset(notices)
         AS notice(kind text, status text, amount bigint, ended_at timestamptz) ON true
    WHERE channel = 'email' GROUP BY threads.id
"""
